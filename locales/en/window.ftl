### The words of the window. A message that another language lacks fails a test.

## The language itself

language-name = English
thousands-mark = ,
decimal-mark = .
not-a-whole-number = “{ $typed }” is not a whole number. Write one as 1200 or 1,200
not-a-number = “{ $typed }” is not a number. Write one as 12 or 12.5

## Buttons that many places share

cancel = Cancel
close = Close
dismiss = Dismiss
keep = OK
pause = Pause
stop = Stop

## Actions, for the buttons, the menus and the list of keys

action-play = Play
    .help = Play or pause
action-step = Step
    .help = One generation forward
action-back = Back
    .help = One generation back
action-reset = Reset
    .help = Back to the first generation
action-faster = +
    .help = Faster
action-slower = −
    .help = Slower
action-fit = Fit
    .help = Show everything
action-zoom-in = Zoom in
    .help = Zoom in
action-zoom-out = Zoom out
    .help = Zoom out
action-canvas-only = Canvas only
    .help = Leave only the grid, on the whole screen
action-showpiece = Showpiece
    .help = Watch the next showpiece
action-rotate = Rotate
    .help = Turn the stamp or the selection clockwise
action-flip-x = Flip ↔
    .help = Flip it left to right
action-flip-y = Flip ↕
    .help = Flip it top to bottom
action-retreat = Previous phase
    .help = Take only the stamp or the selection one generation back, if it repeats
action-advance = Next phase
    .help = Step only the stamp or the selection, by one generation
action-invert = Invert
    .help = Swap live and empty cells, in the selection or on the whole grid
action-remove-electrons = Remove electrons
    .help = In Wireworld, leave only the wire
action-escape = Put away
    .help = Put the stamp or the selection away, or stop waiting
action-select-all = Select all
    .help = Select all
action-delete = Delete
    .help = Clear the selection
action-copy = Copy
    .help = Copy the selection, or everything, as RLE
action-cut = Cut
    .help = Copy the selection and clear it
action-paste = Paste
    .help = Take the pattern on the clipboard as the stamp
action-undo = Undo
    .help = Go back to just before the last change
action-redo = Redo
    .help = Take back an undo
action-clear = Clear
    .help = Begin again with no cells
action-truth-table = Truth table
    .help = Show or hide what a circuit gives for each row of inputs
action-generation-zero = Make this generation 0
    .help = Begin the count here, so that Reset comes back to these cells
action-identify = Identify
    .help = Find out what the selection is, or else the whole world
action-open = Open…
    .help = Open a pattern or a lesson, or drop its file on the window
action-save = Save
    .help = Save the generation on the screen
action-save-as = Save as…
    .help = Save it under another name
action-save-drawing = Save as last edited…
    .help = Save your drawing as you last left it, not what it has become
action-share = Share
    .help = Make a link to this world
action-quit = Quit
    .help = Close the window

## The toolbar

panel = Panel
    .help = Show or hide the side panel
menu = Menu
menu-file = File
menu-edit = Edit
open-recent = Open recent
go-to = Go to…
    .help = Go to any generation, earlier or later
    .title = Go to a generation
    .field = Generation to go to
    .about = It can be earlier or later than this one.
    .wrong = Type a whole number, such as 1103, 1,103, 1e12 or 2^64.
    .go = Go
speed = Speed
    .help = Generations a second, and past Unlimited, leaps for HashLife (+ and −)
    .unlimited = Unlimited
    .leaps = 2^{ $exponent } a step
keys = Keys

## The pointer, in the list of keys

pointer-drag = Drag, right-drag
    .help = Draw, erase
pointer-wireworld = Click in Wireworld
    .help = Empty, wire, head and tail in turn
pointer-select = Shift+drag
    .help = Select. Then drag the selection to move it
pointer-stamp = Click with a stamp
    .help = Place it
pointer-wheel = Wheel
    .help = Zoom at the pointer
pointer-pan = Middle-drag
    .help = Pan
arrows = Arrows
    .help = Nudge the stamp or the selection, ten cells with Shift, or else pan

## Above the grid

title-pattern = Pattern
title-new-world = New world
title-soup = Random soup, { $percent }%, seed { $seed }
title-seeds = Grown from seeds
title-clocks = A field of clocks
title-multipliers = Circuits that multiply
title-recovered = Recovered drawing
grid-open = open plane
grid-torus = { $size } torus
grid-walls = { $size } with walls
grid-klein = { $size } Klein bottle
grid-cross-surface = { $size } cross-surface
grid-sphere = { $size } sphere
grid-shifted = { $size } torus, shifted by { $by }
grid-tube = endless tube, { $breadth }
grid-strip = endless strip, { $breadth }
grid-tall = { $cells } cells tall
grid-wide = { $cells } cells wide
notes = Notes
    .help = All that its file says
    .edit = Click to change the title and the notes
    .open = Title and notes…
    .title = Title and notes
notes-title = Title
notes-author = Author
notes-rest = The rest is in the file. Notes this long cannot be changed here.
lesson-place = { $lesson }: { $step } of { $steps }
lesson-stops = Play stops at generation { $generation }
lesson-stopped = Stopped at generation { $generation }
lesson-previous = Previous
lesson-next = Next
lesson-leave = Leave
    .help = Leave the lesson, and keep this world

## Under the grid

generation = Generation
population = Population
heads = Heads
generations-a-second = Generations/s
paused = Paused
graph-peak = { $what }: at most { $count }, at generation { $generation }
graph-sample = { $count } at generation { $generation }
legend-changing = Changing
legend-settled = Settled
legend-ages = Newborn to { $age }+ old
legend-trail = Lately died
legend-more = { $states } more states
engine-cpu = CPU engine
engine-gpu = GPU engine
engine-reference = Reference engine
engine-kernel = Its kernel is { $kernel }
extent = { $size } from { $corner }
advice = Drag to draw, right-drag to erase. The wheel zooms. Point at a cell to see its fate. F1 lists the keys.
advice-wireworld = Drag to lay wire. Click a cell for wire, head, tail and empty in turn. Right-drag erases.
advice-stamp = Click to place it. Arrows nudge, R rotates, X and Y flip, Escape puts it away.
stamp-in-hand = { $name } is in hand. Tap the grid to place it.
    .unnamed = A stamp is in hand. Tap the grid to place it.
advice-selection = Drag it, or nudge it with the arrows. R rotates, X and Y flip, Escape lets go.
advice-electron = Click a wire, and drag the way that the electron should run.
advice-probe = Click a cell to probe it, or a probe to rename or remove it.
diagram = Timing diagram
    .column = Generation { $generation }. Click to go there
    .name = { $name }: click to rename or remove it
diagram-too-fast = This is too fast for the probes. Pause to see their diagram.

## A cell's state and fate

state-empty = Empty
state-alive = Alive
state-dying = Dying
state-head = Head
state-tail = Tail
state-wire = Wire
state-numbered = State { $state }
fate = { $state } with { $neighbours }: { $fate }.
fate-neighbours =
    { $count ->
        [one] { $count } live neighbour
       *[other] { $count } live neighbours
    }
    .hexagonal = { fate-neighbours } of 6
    .von-neumann = { fate-neighbours } of 4 (no corners)
fate-heads =
    { $count ->
        [one] { $count } head beside it
       *[other] { $count } heads beside it
    }
fate-total = a count of { $count } within range { $range }
fate-head = a head always becomes a tail
fate-tail = a tail always becomes wire
fate-wire-fires = it becomes a head, which takes 1 or 2
fate-wire-stays = it stays wire, as a head takes 1 or 2
fate-no-wire = it stays empty, as only wire conducts
fate-dying =
    { $left ->
        [one] it will be empty next, whatever they do
       *[other] it will be empty in { $left } generations, whatever they do
    }
fate-survives = it survives
fate-starts-to-die = it starts to die
fate-dies = it dies
fate-born = it will be born
fate-stays-empty = it stays empty
fate-survival = survival
fate-birth = birth
fate-takes = { $outcome }, as { $event } takes { $counts }
fate-never = { $outcome }, as this rule has no { $event }
fate-depends = { $outcome }, as { $event } with { $count } depends on where they lie
fate-either = { $most } or { $last }
fate-interval = { $low } to { $high }
fate-table-stays = { $state }: beside these neighbours it stays as it is.
fate-table-changes = { $state }: beside these neighbours it becomes { $next }.
fate-too-fast = Pause to see why this cell lives or dies.

## The side panel

tab-world = World
    .help = The rule, the edges, the size and random soups
tab-draw = Draw
    .help = Tools, probes, the selection, stamps and parts
tab-gallery = Gallery
    .help = Famous patterns and Wireworld circuits
tab-lab = Lab
    .help = Lessons, the rule atlas, and what a pattern is
tab-view = View
    .help = Language, colours and zoom

## The World tab

rule = Rule
    .own = A rule of your own
    .wireworld = A head becomes a tail, and a tail wire. Wire becomes a head beside 1 or 2 heads.
    .table = A rule table. To try one of your own, open its .rule file.
    .table-file = A rule table. Edit { $file }, and it reloads as you save.
    .arranged = This rule looks at where the neighbours lie, so only its notation can change it.
    .built-in = Each state of this rule has a meaning of its own. The Draw tab has a pen for each.
history = Keep history
    .help = Leaves a blue trail wherever a cell has lived, and adds pens for marks and walls. Turning it off keeps only the live cells.
notation = Notation
    .help = Such as B3/S23, 23/3, 345/2/4, B2-a/S12, R5,C2,S33-57,B34-45, or the name or file of a rule table. Enter applies it
    .has-grid = write only the rule here. Edges and Size, below, choose the grid
    .unknown = { $name } is neither notation such as B3/S23 nor a rule's name. File > Open takes a rule table
press-enter = Press Enter to apply it.
birth = Birth
    .help = Born with { $count } live neighbours
survival = Survival
    .help = Survives with { $count } live neighbours
larger-only-notation = This rule lists its counts or its weights, so only its notation can change it.
larger-states = States
    .help = With more than two, a cell takes some generations to die
larger-counts-itself = A live cell counts itself.
larger-range = Range
    .help = How far a cell looks. The limits keep their share of its neighbours
larger-shape = Shape
larger-from = from
larger-to = to
larger-of = of { $most }
edges = Edges
edges-wrap = Wrap
    .help = A torus: what leaves by one side enters by the other.
edges-walls = Walls
    .help = Everything beyond the grid stays dead.
edges-open = Open plane
    .help = No edges: the grid grows with the pattern.
edges-more = More…
    .help = More edges
edges-klein = Klein bottle
    .help = It wraps, but what crosses one pair of sides comes back as its mirror image.
edges-cross-surface = Cross-surface
    .help = It wraps, but what crosses any side comes back as its mirror image.
edges-sphere = Sphere
    .help = The top joins the left side, and the bottom joins the right. The grid is square.
edges-shifted = Shifted torus
    .help = It wraps, but what crosses one pair of sides comes back some cells along.
edges-tube = Endless tube
    .help = One pair of sides is joined. The other way, the grid grows with the pattern.
edges-strip = Endless strip
    .help = Two walls. The other way, the grid grows with the pattern.
sides-top-and-bottom = Top and bottom
sides-left-and-right = Left and right
sides-mirror = These sides mirror
sides-joined = These sides are joined
sides-walls = These sides are walls
sides-shift = These sides shift
shift-cells = Shift, in cells
size = Size
    .custom = Custom
    .help = Width x height, up to 65536x65536. Enter applies it
    .wrong = Write width x height, as in 256x172, each from 1 to 65536.
soup = Random soup
soup-density = Density
soup-seed = Seed
    .none = a new one
    .help = The same seed gives the same soup
    .wrong = A seed is a whole number, written with digits only.
soup-fill = Random fill

## The Draw tab

left-button = Left button
tool-pen = Pen
    .help = Draw cells by dragging
tool-line = Line
    .help = Draw straight lines
tool-eraser = Eraser
    .help = Erase cells, as the right button does
tool-select = Select
    .help = Select a rectangle, as Shift does
tool-electron = Electron
    .help = Put an electron on a wire, facing the way of the drag
tool-probe = Probe
    .help = Name a cell, and see it in a timing diagram
tool-pan = Pan
    .help = Move the view, as the middle button does
brush = Brush
brush-size = Brush size
    .about = Pixels on the screen. At this zoom, { $cells ->
        [one] one cell.
       *[other] { $cells } cells.
    }
brush-by-zoom = Auto
    .help = One cell while cells can be seen, and a wide brush from afar
paint-automatic = Solid or spray
    .help = A thin brush is solid. A wide one sprays, as a solid block would die
paint-solid = Solid
    .help = Fill every cell under the brush
paint-spray = Spray
    .help = Leave a soup of random cells
spray-density = Spray density
symmetry-none = Single
    .help = Draw no mirror images
symmetry-mirror = Mirror
    .help = Mirror each stroke from left to right
symmetry-fourfold = 4-fold
    .help = Mirror each stroke across and down
symmetry-eightfold = 8-fold
    .help = Mirror each stroke across, down and in both diagonals
pen-cycle = Cycle
    .help = A click makes wire, head, tail and empty in turn. A drag lays wire
pen-only = Draw only this
pen-numbered = Draw state { $state }
pen-state = State to draw
selection = Selection
stamps = Stamps
paste-add = Add
    .help = A stamp's empty cells leave the grid as it is
paste-replace = Replace
    .help = A stamp's whole rectangle replaces what is under it
paste-toggle = Toggle
    .help = A stamp fills empty cells, and empties full ones
shelf = My parts
    .about = Keeps the selection as a stamp, in a pattern file in { $folder }
    .part = { $name }. Right-click to delete it
shelf-add = Add the selection…
shelf-delete = Delete this part…
part-new = A new part
part-name = Name of the part
    .about = Probes on its cells become its marked inputs and outputs.
part-delete = Delete this part?
    .about = Its file, { $file }, will be gone for good.
    .yes = Delete the file
probe = A probe
    .about = The cell at ({ $x }, { $y }) gets a row in the diagram under the grid.
probe-name = Name of the probe
probe-is-input = An input of the truth table
    .help = If no probe is marked so, the inputs are those at the left end of a wire
probe-remove = Remove
probe-bad-name = A name is one short word of letters, digits and _.
probe-name-taken = Another probe has that name.
probe-too-many = A world can have at most { $most } probes.

## The Gallery tab

showpieces = Showpieces
    .about = Large worlds to watch and to paint on. M opens the next, and C leaves only the canvas.
gallery-patterns = Patterns
gallery-about = Click one to watch it, or stamp it into this world.
gallery-watch = Watch { $title }
gallery-stamp = Stamp
    .help = Place it with a click
    .named = Stamp { $title }

## The Lab tab

lessons = Lessons
    .begin = Begin { $title }
    .length = { $steps } steps
    .about = File > Open takes a lesson of your own.
by-hand = By hand
small-board = Small board
    .about = An empty Life board with large cells, each showing its number of live neighbours.
what-is-it = What is it?
    .about = Runs a copy of the selection, or of the whole world, to see if it rests, repeats, travels or dies.
other-rules = Other rules
    .about = One soup under this rule and its neighbours, or under the presets, side by side.
atlas = Rule atlas
    .open = Open the atlas
    .about = Click a world to adopt its rule. Seed { $seed }, generation { $generation }
    .pause = Stop or start them all (Space)
    .close = Keep the present rule (Escape)
atlas-neighbours = Neighbours
    .help = The present rule, and each rule that is one check box away
    .none = The present rule has no check boxes
atlas-presets = Presets
    .help = The rules that have names
atlas-restart = Restart
    .help = The same soup again
atlas-new-soup = New soup
    .help = The next seed
atlas-adopt = Adopt { $rule }
    .flashing = Adopt { $rule }. It flashes, so every other generation is shown
atlas-present = The present rule
atlas-birth = birth at { $count }
atlas-survival = survival at { $count }

## The View tab

language = Language
    .help = The language of the window
colours = Colours
calm = Calm
    .help = Blends each generation into the next while playing, so that nothing flashes
zoom = Zoom
    .density = A pixel is { $cells } cells wide, and shows their density.
    .cells = A cell is { $pixels } pixels wide.
grid-lines = Grid lines
    .help = They appear when you zoom in
follow = Follow the pattern
    .help = On the open plane, from a Fit until you zoom or pan. Escaping ships are let go
neighbour-counts = Neighbour counts
    .help = Write on each cell its number of live neighbours, or of heads in Wireworld
    .too-small = Zoom in to see them.
    .other-rule = This rule does not go by the eight nearest cells alone.
adapter = Adapter

## Files

choose-open = Open a pattern or a lesson
choose-save = Save the pattern
choose-save-drawing = Save your drawing
choose-lesson = Add the step to a lesson, or begin a new one
choose-png = Export a picture
choose-gif = Export an animation
choose-video = Export a video
choose-patterns = Patterns
choose-all = All files
choose-usual-name = pattern
browse-recent = Recent
browse-up = Up
browse-home = Home
browse-name = File name
browse-exists = That file exists.
browse-open = Open
browse-write = Write
browse-replace = Replace
export = Export
    .open = Export a picture or film…
    .about = A picture shows this generation, and an animation starts from it.
export-everything = Everything
export-view = What is in view
export-selection = The selection
export-grid-lines = With grid lines, if they fit
export-for-print = Light, for print
export-scale = Pixels a cell (0 for automatic)
export-fit = Fit within, in pixels
export-margin = Margin, in cells
export-generations = Generations to animate
export-every = Generations a frame
export-frame-time = Milliseconds a frame, in a GIF
export-frame-rate = Frames a second, in a video
export-png = PNG picture…
export-gif = GIF animation…
export-video = MP4 or WebM video…
ask-save = Save your drawing?
    .about = What you drew is not in a file. It can be saved as you last edited it, whatever has become of it since.
    .yes = Save first
    .no = Discard
ask-wrap = The plane is full
    .about = At generation { $generation } the pattern has outgrown the largest grid, so it is paused. It can go on round a torus, where its story may differ from the open plane's.
    .yes = Wrap the edges
    .no = Stay paused
recovery =
    { $count ->
        [one] Another drawing is kept that may not be in a file.
       *[other] { $count } other drawings are kept that may not be in a file. They are offered in turn.
    }
    .restore = Restore it
    .delete = Delete it
    .later = Later

## Waits

seeking = Going to generation { $generation }…
opening = Opening…
saving = Saving…
exporting = Exporting… { $percent }%
exporting-before-closing = The window will close when the export is done…
identifying = Identifying…
compiling = Compiling this rule for the GPU…

## Notices

saved = saved { $file }
saved-step = the step is added to { $file }
saved-part = { $name } is now among your parts
recovery-deleted = the kept drawing is deleted
exported = exported { $file }
copied = copied to the clipboard
reloaded-table = reloaded the table { $rule }
calm-turned-on = this rule flashes, so the calm option under View is now on
device-replaced = the graphics device was lost; the world has been restored on a new one
canvas-only = Escape brings the panels back
showpiece-shrunk = made smaller, { $size }, so that it runs smoothly here. The World tab has other sizes
reset-left-drawing = what you drew after generation { $generation } is left behind; Undo brings it back
reset-left-electrons = the wiring is kept, but the electrons that you placed or removed after generation { $generation } are left behind; Undo brings them back
cells-cut-off = the cells beyond { $size } are gone; Undo brings them back
b0-needs-to-wrap = the table { $rule } would fill an endless grid, so the grid wraps
stamp-of-other-rule = this pattern was made for { $own }, not { $present }
select-to-cut = select the cells to cut first

## Refusals

line-too-long = a line can be at most { $limit } cells long, so zoom in to draw
refused-while-waiting = that was not done, as the window is still busy. Wait, or press Stop, and try again
stamp-is-empty = that pattern has no cells to place
stamp-would-die = nothing would be left of the stamp in the next generation
part-is-empty = the selection has no cells to keep
cannot-advance-b0 = under a rule with B0, only the whole grid can be stepped
invert-needs-two-states = only a rule with two states can be inverted
invert-needs-selection = this grid is endless, so select the part to invert
electron-needs-wire = an electron goes on a wire
across-the-seam = that would reach across the seam: copy and paste it
beyond-the-edge = that would reach beyond the edge of the grid
needs-larger-grid = that needs a grid of at least { $needed }, not { $size }
nothing-drawn = nothing has been drawn
no-ffmpeg = a video needs the free program ffmpeg. Install it from ffmpeg.org or with your package manager, or export a GIF
not-a-picture-name = { $file }: a picture's name ends in .png or .gif, and a video's in .mp4 or .webm
stopped-before-writing = stopped before anything was written
last-generation = no later generation can be counted
error-no-file = { $file }: there is no such file or folder
error-no-permission = { $file }: permission denied

## The detail comes from the engines and the file readers, and is in English

error-rule = { $detail }
error-pattern = { $detail }
error-world = { $detail }
error-system = { $detail }
error-memory = { $detail }
error-gpu = { $detail }
error-file = { $detail }
warning = { $detail }
no-recovery-file = no recovery file can be kept: { $detail }

## What Identify finds

identity-world = This world
identity-selection = The selection
identity-empty = { $subject } has no cells.
identity-dies = { $subject } dies out: nothing is left at generation { $generation }.
identity-is = { $subject } is { $what }.
identity-becomes = At generation { $generation }, this becomes { $what }.
identity-still-life = a still life
identity-oscillator = an oscillator with period { $period }
identity-spaceship = a spaceship that moves by ({ $x }, { $y }) with period { $period }, a speed of { $speed }
identity-settles = { $subject } settles at generation { $generation }.
identity-gun = { $subject } is a gun with period { $period }. In each period it emits { $objects }.
identity-name = Its name: { $name }.
identity-objects = It has { $count } objects: { $objects }.
identity-counted = { $count } × { $name }
identity-grows = { $subject } keeps growing, so the search was given up at generation { $generation }.
identity-unsettled = { $subject } has not settled by generation { $generation }.

## The benchmark

benchmark = Benchmark
    .heading = How fast is this device?
    .about = Times this world, and then Life at several sizes, on each engine. That takes about half a minute.
benchmarking = Timing this device… { $percent }%
benchmark-present = This world
benchmark-ladder = Life, from a 50% soup, by size
benchmark-generations = Generations a second
benchmark-updates = Cell updates a second
benchmark-software = The GPU engine ran on a software driver here, and not on a graphics card.
benchmark-copy = Copy the report
benchmark-failed = { $world }, engine { $engine }: { $detail }
benchmark-stopped = It was stopped before anything was measured.
benchmark-cpu = CPU, { $threads ->
        [one] 1 thread
       *[other] { $threads } threads
    }
benchmark-rate = { $engine }: { $rate } generations a second, { $billions } billion cell updates a second ({ $kernel })

## In a browser

page-webgpu = running with WebGPU
page-webgl = this browser offers no WebGPU, so the CPU steps and WebGL2 draws
page-no-paste = the browser does not let a button paste: use Ctrl+V
page-no-copy = the browser did not allow the copy
page-drawing-not-kept = the browser could not keep your drawing, as its storage is turned off or has no room for it. Save it as a file before you leave
page-part-not-kept = the browser could not keep the part { $name }, as its storage is full or turned off
page-file-too-large = { $file } has { $size } MiB, and this tab has room for a file of { $limit } MiB
fingers = Fingers
    .help = One draws. Two pan and zoom
download = Download
    .about = End the name with .rle, .mc, .cells or .lif to choose the format.
shelf-in-browser = Keeps the selection as a stamp, in this browser
share = Share this world
    .about = The whole world is in this link, and nothing is uploaded.
    .long = It has { $length } characters, and some chat programs cut so long a link. A file is safer there.
    .too-large = This world does not fit in a link, which holds { $limit } characters. Send it as a file.
    .file = Download a file…
    .embed = Copy for a web page
    .embed-about = In a web page of your own, it shows as the grid and a play button.
link-empty = this link has no world or lesson in it
link-too-long = this link is longer than the limit of { $limit } characters
link-damaged = this link's world cannot be read, perhaps because the link was cut short: { $detail }
link-wrong-field = this link's { $field } cannot be { $value }

## Circuits

circuits = Circuits
    .about = Type formulas and get a Wireworld circuit, or put probes on any circuit and get its truth table.
title-circuit = A circuit from formulas
formulas = Formulas, one a line
    .title = Formula to circuit
    .open = Formula to circuit…
    .about = Use not, and, xor, or, brackets, 0 and 1. A name that no line defines is an input, and one that begins with _ is no output.
    .as-world = Open as a world
    .as-stamp = Take as a stamp
formula-mistake = line { $line }, column { $column }: { $fault }
formula-unknown-sign = { $sign } is no sign of a formula, which has not, and, xor, or, and ! ~ & ^ |
formula-number = the only numbers are 0 and 1
formula-long-name = this name is too long
formula-name-expected = a formula begins with the name that it defines, as in y = a and b
formula-equals-expected = = must follow the name, as in y = a and b
formula-value-expected = a name, 0, 1, "not" or ( must come here
formula-operator-expected = "and", "xor", "or" or the formula's end must come here
formula-unclosed = this bracket is never closed
formula-defined-twice = { $name } is defined twice
formula-defined-by-itself = { $name } is defined by itself
formula-no-output = there is no output: define a name that does not begin with _
formula-too-deep = the limit is { $most } levels of nesting
formula-too-many-gates = the limit is { $most } gates
formula-too-many-inputs = the limit is { $most } inputs
formula-too-many-outputs = the limit is { $most } outputs
formula-too-long = the limit is { $most } KiB of formulas
truth =
    .about = Click a row to play it, or an input to toggle it.
    .delay = Read at generation
    .delay-help = Read the outputs at one generation. Otherwise an output is 1 if any head reaches it
    .toggle = Toggle { $name }, and play that row
    .row = { $inputs } gives { $outputs }
truth-other-rule = a truth table needs a Wireworld circuit
truth-no-such-probe = no probe is named { $name }
truth-not-on-wire = the probe { $name } is not on a wire
truth-no-input = no probe is an input: put one on the left end of a wire, with the Probe tool
truth-no-output = no probe is an output: put one on the wire that carries the answer, with the Probe tool
truth-unsettled = the answer never settles: the world has not repeated by generation { $generation }. Choose a generation at which to read it
goal-met = Well done: every row is right.
goal-missed = { $count ->
        [one] 1 row is wrong
       *[other] { $count } rows are wrong
    }: { $inputs } should give { $wanted }, and gives { $found }
lesson-step = A step of a lesson
    .open = Save as a lesson step…
    .text = What to watch or to do
    .goal = The goal, as formulas of the probes. It may be left empty
    .use-table = Use the truth table that is shown
    .about = The step opens on the world as it is now. If you choose a lesson that exists, the step is added to its end.
    .save = Choose the file…
no-previous-phase = these cells do not repeat, so they have no previous phase
background-needs-generation = under this rule empty space is alive just now, so this cannot be generation 0
