/** The version of the static site. Under `csp serve` there is none. */
export const VERSION = globalThis.document
  ?.querySelector('meta[name="csp-version"]')
  ?.getAttribute("content");
