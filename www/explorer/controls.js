// Runs the command that a control carries, and moves focus within groups of buttons.

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const closest = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/**
 * @param {HTMLElement} root
 * @param {(command: string) => void} run
 * @param {() => void} focusBoard For when a control does away with itself.
 */
export function watchControls(root, run, focusBoard) {
  root.addEventListener("click", (event) => {
    const button = closest(event, "button[data-command]");
    if (!button) return;
    run(`${button.dataset.command}`);
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard && !button.isConnected) focusBoard();
  });
  root.addEventListener("change", (event) => {
    const control = closest(event, "[data-command]");
    if (control instanceof HTMLSelectElement) run(`${control.dataset.command} ${control.value}`);
    else if (control) run(`${control.dataset.command}`);
  });
  root.addEventListener("keydown", moveFocus);
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const group = closest(event, '[role="toolbar"], [role="tablist"]');
  if (!group || event.altKey || event.metaKey) return;
  const buttons = [...group.querySelectorAll("button")];
  const perRow = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -perRow, ArrowDown: perRow, Home: -Infinity, End: Infinity };
  const step = Reflect.get(steps, event.key);
  if (step === undefined) return;
  event.preventDefault();
  const index = buttons.findIndex((button) => button === event.target) + step;
  const next = buttons[Math.max(0, Math.min(index, buttons.length - 1))];
  next.focus();
  if (next.role === "tab") next.click();
}
