// Hands a file to the reader.

/** @type {(name: string, contents: Blob) => void} */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the blob some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
