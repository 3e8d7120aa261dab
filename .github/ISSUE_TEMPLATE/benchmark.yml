name: Benchmark result
description: Tell us how fast cellforge runs on your computer
title: "Benchmark: "
body:
  - type: markdown
    attributes:
      value: |
        In the window, choose Lab > Benchmark, and then Copy the report. Or run
        `cellforge bench --suite --markdown`, which also checks every kernel.
  - type: textarea
    id: report
    attributes:
      label: The report
      description: Paste it as it is. It names the version, the processor, the adapter and its driver.
    validations:
      required: true
  - type: dropdown
    id: power
    attributes:
      label: Power
      options:
        - Mains
        - Battery
  - type: textarea
    id: remarks
    attributes:
      label: Anything else
      description: Other programs that were running, or anything that looked wrong or felt slow.
