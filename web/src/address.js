// The page's address: the link after its `#`, and the language that it asks for.

/** @returns {string | undefined} */
export function askedLanguage() {
  return new URLSearchParams(location.search).get("lang") ?? history.state?.language;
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
