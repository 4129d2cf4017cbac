// Pointer and keyboard, for drawing a fill order on the sheet of <e2-orders>.

const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
/** A cell's side, in a picture's units. */
const CELL = 100;
/** A drag counts only this near the middle of a cell, so that a diagonal one does not catch the corners of others. */
const REACH = 0.62;

/** @typedef {import("../edgewise.js").Sketching} Sketching */

/** @param {Event} event */
const sheetOf = ({ target }) => /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(".sheet.drawing"));

/**
 * @param {HTMLElement} view
 * @param {(change: (sketching: Sketching) => void, isWhole: boolean) => void} edit A drag is whole only at its end.
 */
export function watchDrawing(view, edit) {
  /** @type {(event: PointerEvent, sheet: HTMLElement, isDragging: boolean) => void} */
  function point({ clientX, clientY }, sheet, isDragging) {
    const place = new DOMPoint(clientX, clientY).matrixTransform(sheet.querySelector("svg")?.getScreenCTM()?.inverse());
    const [x, y] = [place.x / CELL, place.y / CELL];
    const isNearMiddle = Math.abs((x % 1) - 0.5) + Math.abs((y % 1) - 0.5) < REACH;
    if (isNearMiddle || !isDragging) edit((sketching) => sketching.pointAt(Math.floor(x), Math.floor(y), isDragging), false);
  }

  view.addEventListener("pointerdown", (event) => {
    const sheet = sheetOf(event);
    if (!sheet || event.button !== 0 || !event.isPrimary) return;
    sheet.setPointerCapture(event.pointerId);
    point(event, sheet, false);
  });
  view.addEventListener("pointermove", (event) => {
    const sheet = sheetOf(event);
    if (sheet?.hasPointerCapture(event.pointerId) && event.isPrimary) point(event, sheet, true);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    view.addEventListener(ending, (event) => sheetOf(event) && edit(() => {}, true));
  }

  view.addEventListener("keydown", (event) => {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (!sheetOf(event) || altKey || ctrlKey || metaKey) return;
    if (ARROW_KEYS.includes(key)) edit((sketching) => sketching.moveCursor(ARROW_KEYS.indexOf(key), shiftKey), true);
    else if (key === " " || key === "Enter") edit((sketching) => sketching.drawAtCursor(), true);
    else if (key === "Backspace" || key === "Delete") edit((sketching) => sketching.undo(), true);
    else return;
    event.preventDefault();
  });
}
