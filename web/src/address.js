// The page's address: the link after its `#`, and what it asks for after its `?`.

/** @returns {string | undefined} */
export function askedLanguage() {
  return new URLSearchParams(location.search).get("lang") ?? history.state?.language;
}

/** The window asks in every frame, and the answer cannot change without a reload. */
const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

/** Whether to show only the grid and a play button. */
export function isEmbedded() {
  return IS_EMBEDDED;
}

/**
 * HTML that shows the world inside another page.
 * @param {string} published An address from {@link publish}.
 */
export function embedSnippet(published) {
  const address = new URL(published);
  address.search = "embed";
  const source = address.href.replaceAll("&", "&amp;");
  return `<iframe src="${source}" title="cellforge" width="640" height="400" loading="lazy" style="border: 0; max-width: 100%"></iframe>`;
}

/** @param {string} address */
export function linkIn(address) {
  return new URL(address).hash.slice(1);
}

/** @param {string} link It may be empty. */
export function showLink(link) {
  const address = new URL(location.href);
  address.hash = link;
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

/**
 * Returns the address to pass on, which leaves the language to whoever opens it. People also copy
 * the address bar, so this tab's language moves from there to its entry in the history.
 * @param {string} link
 */
export function publish(link) {
  const address = new URL(location.href);
  address.hash = link;
  address.searchParams.delete("lang");
  history.replaceState({ language: askedLanguage() }, "", address);
  return address.href;
}
