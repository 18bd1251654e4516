import { useState } from "preact/hooks";
import { setUpNotes } from "../links";
import { type Color, COLORS, type Facts, type Point, type Stone, toRecord } from "../rules";
import { useWords } from "../services";
import { Stage } from "../ui/board";
import { Button } from "../ui/button";
import { Segments } from "../ui/fields";
import { useStartStudy } from "./study";

/** Sets up any stones, from those on the board. The result is a tree of its own. */
export function Editor({ facts, onClose }: { facts: Facts; onClose: () => void }) {
  const [words, startStudy] = [useWords(), useStartStudy()];
  const [stones, setStones] = useState<Stone[]>(facts.stones.map(({ point, color }) => ({ point, color })));
  const [brush, setBrush] = useState<Color>("black");
  const [toMove, setToMove] = useState(facts.toMove);
  const paint = (point: Point) => {
    const others = stones.filter((stone) => stone.point !== point);
    setStones(others.length < stones.length ? others : [...others, { point, color: brush }]);
  };
  const { rule, size } = facts.game;
  const finish = () => startStudy(toRecord({ rule, size, steps: [{ notes: setUpNotes(stones, toMove) }] }));
  const colors = COLORS.map((color) => [color, words.colors[color]] as const);
  const count = (color: Color) => stones.filter((stone) => stone.color === color).length;
  return (
    <div class="screen">
      <Stage
        view={{ width: facts.width, height: facts.height, stones, turn: brush }}
        status={words.editor.counts(count("black"), count("white"))}
        onPick={paint}
      />
      <div class="panel">
        <section class="card">
          <div class="fields">
            <Segments label={words.editor.brush} value={brush} options={colors} onChange={setBrush} />
            <Segments label={words.editor.toMove} value={toMove} options={colors} onChange={setToMove} />
          </div>
          <div class="row">
            <Button primary icon="check" label={words.editor.done} onClick={finish} />
            <Button label={words.editor.clear} onClick={() => setStones([])} />
            <Button label={words.cancel} onClick={onClose} />
          </div>
          <p class="help">{words.editor.help}</p>
        </section>
      </div>
    </div>
  );
}
