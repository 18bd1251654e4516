import { useMemo } from "preact/hooks";
import { catalogue, type OpeningRule, type Terms } from "../rules";
import { useWords } from "../services";
import { Select } from "./fields";

export const USUAL_TERMS: Terms = { rule: "freestyle", size: "15" };

export const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export function sides(size: string): [number, number] {
  const [width = 0, height = width] = size.split("x").map(Number);
  return [width, height];
}

/** A game's rule, board and opening rule. The board grows to fit the opening rule. */
export function TermsFields({ terms, onChange }: { terms: Terms; onChange: (terms: Terms) => void }) {
  const [words, all] = [useWords(), useMemo(catalogue, [])];
  const opening = (name?: OpeningRule) => all.openingRules.find((it) => it.name === name);
  const leastSide = (name?: OpeningRule) => opening(name)?.leastSide ?? all.leastSide;
  const [width, height] = sides(terms.size);
  const lengths = range(leastSide(terms.openingRule), all.mostSide).map((side) => [side, String(side)] as const);
  const resize = (...both: number[]) => onChange({ ...terms, size: both.join("x") });
  const open = (openingRule?: OpeningRule) => {
    const size = [width, height].map((side) => Math.max(side, leastSide(openingRule))).join("x");
    onChange({ rule: opening(openingRule)?.rule ?? terms.rule, size, openingRule });
  };
  return (
    <div class="fields">
      <Select
        label={words.terms.rule}
        value={terms.rule}
        options={all.rules.map((rule) => [rule, words.rules[rule]])}
        onChange={(rule) => onChange({ ...terms, rule })}
      />
      <Select<OpeningRule | undefined>
        label={words.terms.openingRule}
        value={terms.openingRule}
        options={[[undefined, words.terms.none], ...all.openingRules.map((it) => [it.name, it.title] as const)]}
        onChange={open}
      />
      <p class="help wide">{words.ruleHelp[terms.rule]}</p>
      <Select
        label={words.terms.width}
        value={width}
        options={lengths}
        onChange={(side) => resize(side, width === height ? side : height)}
      />
      <Select label={words.terms.height} value={height} options={lengths} onChange={(side) => resize(width, side)} />
    </div>
  );
}

/** As in "Renju 15×15 · RIF". */
export function TermsLabel({ terms }: { terms: Terms }) {
  const [words, all] = [useWords(), useMemo(catalogue, [])];
  const opening = all.openingRules.find((it) => it.name === terms.openingRule);
  return <>{`${words.rules[terms.rule]} ${sides(terms.size).join("×")}${opening ? ` · ${opening.title}` : ""}`}</>;
}
