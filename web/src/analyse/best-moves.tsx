import type { ComponentChildren } from "preact";
import { useIsEngineReady } from "../engine/use-job";
import type { Facts, Line, Point } from "../rules";
import { useServices, useSettings, useWords } from "../services";
import { revealBoard } from "../ui/board";
import { Button } from "../ui/button";
import { Select, Switch } from "../ui/fields";
import { LineMoves } from "../ui/line";
import { type Analysis, badge, previewOf } from "./use-analysis";

const COUNTS = [1, 2, 3, 4, 5] as const;

interface Props {
  analysis: Analysis;
  facts: Facts;
  onPlay: (moves: Point[]) => void;
  children: ComponentChildren;
}

export function BestMoves({ analysis, facts, onPlay, children }: Props) {
  const [{ preferences }, settings, words, isReady] = [useServices(), useSettings(), useWords(), useIsEngineReady()];
  const { report, preview, error, isRunning } = analysis;
  const best = report?.lines[0];
  const summary = () => {
    if (error) return words.engine.failed(error);
    if (!isRunning) return facts.task ? words.analyse.inOpening : facts.outcome ? words.ending(facts.outcome) : "";
    if (best) return words.outlook(best, facts.toMove);
    return report ? words.analyse.noMoves : isReady ? words.engine.thinking : words.engine.loading;
  };
  const pick = (line: Line, count: number, isMouse: boolean) => {
    if (isMouse) return onPlay(line.line.slice(0, count));
    analysis.show(previewOf(line, count, true));
    revealBoard();
  };
  const blacks = best ? (facts.toMove === "black" ? best.chances : 1 - best.chances) : 0.5;

  return (
    <section class="card best-moves" aria-label={words.analyse.engine}>
      <div class="heading">
        <Switch
          label={words.analyse.engine}
          value={settings.analyses}
          onChange={(analyses) => preferences.change({ analyses })}
        />
        <span class="help effort">{report && words.analyse.effort(report.depth, report.nodes)}</span>
        <Select
          label={words.analyse.lines}
          value={settings.lines}
          options={COUNTS.map((count) => [count, String(count)])}
          onChange={(lines) => preferences.change({ lines })}
        />
      </div>
      {settings.analyses && (
        <>
          <div class="gauge" aria-hidden="true">
            <div style={{ width: `${100 * blacks}%` }} />
          </div>
          <p class="outlook">{summary()}</p>
          <ol class="lines" style={{ "--count": settings.lines }}>
            {report?.lines.map((line) => (
              <li key={line.move}>
                <span class={`badge ${line.proved ?? ""}`} title={words.outlook(line, facts.toMove)}>
                  {badge(line)}
                  {line.proved ? "" : "%"}
                </span>
                <LineMoves
                  moves={line.line}
                  shown={preview?.moves[0] === line.move ? preview.moves.length : undefined}
                  onPick={(count, isMouse) => pick(line, count, isMouse)}
                  onHover={(count) => analysis.show(count === null ? null : previewOf(line, count, false))}
                />
                <Button
                  quiet
                  icon="bar"
                  label={words.analyse.exclude(line.move)}
                  onClick={() => analysis.toggleBarred(line.move)}
                />
              </li>
            ))}
          </ol>
        </>
      )}
      <div class="row">
        {children}
        {analysis.barred.map((point) => (
          <Button
            key={point}
            icon="undo"
            label={words.analyse.restore(point)}
            onClick={() => analysis.toggleBarred(point)}
          />
        ))}
      </div>
    </section>
  );
}
