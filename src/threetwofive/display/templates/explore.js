
// The Jupyter table. Python holds the position and its values; this draws them and sends clicks.

const PACE = 450;

function render({ model, el }) {
  let playsLine = false;
  let timer;

  function send(action, ...values) {
    model.send({ action, arguments: values });
  }

  function byHand(action) {
    return (...values) => {
      playsLine = false;
      clearTimeout(timer);
      send(action, ...values);
    };
  }

  function button(text, onClick, settings) {
    const node = Object.assign(make("button", "ttf-button", text), settings);
    node.addEventListener("click", onClick);
    return node;
  }

  function draw() {
    const table = model.get("table");
    const most = Math.max(...Object.values(table.cards).map(([sure]) => sure));
    const slot = (card) => {
      const values = table.cards[card];
      if (!values) return [cardElement(card)];
      const sure = make("small", values[0] === most ? "ttf-best" : "", values[0]);
      return [cardElement(card, byHand("play")), sure, make("small", "ttf-second", values[1])];
    };
    const seats = table.seats.map(({ seat, won, cards }) => {
      return { label: `Seat ${seat}, won ${won}`, onTurn: seat === table.on_turn, cards, slot };
    });
    playsLine &&= table.on_turn !== null;
    const line = () => {
      playsLine = !playsLine;
      draw();
    };
    const controls = [
      button("Undo", () => byHand("undo")(), { disabled: !table.can_undo }),
      button(playsLine ? "Stop" : "Play the best line", line, { disabled: table.on_turn === null }),
      make("span", "", "Trump:"),
      ...table.trumps.map(([trump, word]) => button(word, () => byHand("trump")(trump), { ariaPressed: trump === table.trump })),
    ];
    const key = "Under each legal card: the tricks that its player is then guaranteed, and below that their tricks under best play.";
    el.className = "ttf ttf-explorer";
    el.replaceChildren(
      make("p", "", table.setting),
      tableElement(seats, table.trick.map(([seat, card]) => [`Seat ${seat}`, card])),
      make("p", "ttf-status", `${table.status} ${table.values}`),
      make("div", "ttf-controls", ...controls),
      make("p", "ttf-note", key),
      make("code", "", table.notation),
    );
    clearTimeout(timer);
    if (playsLine) timer = setTimeout(() => send("best"), PACE);
  }

  model.on("change:table", draw);
  draw();
  return () => clearTimeout(timer);
}

export default { render };
