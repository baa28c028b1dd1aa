// What the site has to say about itself: downloads, storage and new releases.

import { make } from "../../display/web/cards.js";

const board = make("div", "site-notices");
board.setAttribute("role", "status");
document.querySelector("header")?.append(board);

/** Shows a line until it is removed. @param {...(Node | string)} children */
export const notice = (...children) => board.appendChild(make("p", "", ...children));
