// The rules that steer the explorer's searches. Their fields are a lab's, and their values are kept in the address.

import { LabElement, defineLab } from "../elements/lab.js";
import { byId } from "./dom.js";

/** Each rule's attribute, and its key in the address, where `order` has another meaning. */
const KEYS = { goal: "goal", order: "fill-order", forbid: "forbid", "breaks-from": "breaks-from", "use-early": "use-early" };

/**
 * @param {import("../explorer/session.js").Session} session
 * @returns {(lab: HTMLElement) => void} Gives a search the rules as they stand.
 */
export function watchSteering(session) {
  defineLab("e2-steering");
  const fields = byId("steering", LabElement);

  /** @type {(element: HTMLElement, name: string, value: string | null) => void} */
  function set(element, name, value) {
    if (!value) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }

  /** @param {MutationRecord[]} edits */
  function keep(edits) {
    const edited = Object.entries(KEYS).filter(([name]) => edits.some(({ attributeName }) => attributeName === name));
    for (const [name, key] of edited) session.explorer.setLook(key, fields.getAttribute(name) ?? undefined);
  }

  const observer = new MutationObserver((edits) => session.change(() => keep(edits)));
  observer.observe(fields, { attributeFilter: Object.keys(KEYS) });

  function follow() {
    keep(observer.takeRecords());
    if (session.status.panel !== "search") return;
    const address = new URLSearchParams(session.explorer.address());
    for (const [name, key] of Object.entries(KEYS)) set(fields, name, address.get(key));
    set(fields, "board", session.explorer.boardText());
    set(fields, "selected", address.get("region"));
    observer.takeRecords();
  }
  session.addEventListener("change", follow);
  follow();

  return (lab) => Object.keys(KEYS).forEach((name) => set(lab, name, fields.getAttribute(name)));
}
