// <e2-study name="…">: any study of `e2 study`. <e2-hardness> is one of them by its own name.

import { OrderedStudyElement } from "../labs/ordered-study.js";
import { StudyElement } from "../labs/study.js";

class NamedStudyElement extends OrderedStudyElement {
  static settings = [...OrderedStudyElement.settings, "name"];

  get studyName() {
    return this.getAttribute("name")?.trim() ?? "";
  }
}

class HardnessElement extends StudyElement {
  static study = "hardness";
}

NamedStudyElement.define("e2-study");
HardnessElement.define("e2-hardness");
