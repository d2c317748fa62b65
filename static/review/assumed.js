// The editor of one assumed range.

import { createPainter } from "../study/painter.js";

const brush = () => Number(document.getElementById("brush").value);
createPainter(document.querySelector(".painter"), { brush, board: () => [] }).read();
