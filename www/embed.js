// The one script that a page needs: it defines every Edgewise element.

export { loadCore } from "./core.js";
