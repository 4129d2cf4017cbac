import { score } from "edgewise";
import "edgewise/embed.js";

const solver = document.createElement("e2-solve");
solver.puzzle = "clue-1";
solver.autostart = true;
document.body.prepend(solver);

score("pejic-465").then((report) => {
  document.title = report.score.toFixed();
  // @ts-expect-error The declarations know which keys there are.
  return report.points;
});
