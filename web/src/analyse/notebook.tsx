import { useMemo, useState } from "preact/hooks";
import { useWords } from "../services";
import type { SavedStudy } from "../store/formats";
import { commentAt, type Edit, promoted, ROOT, withComment, without } from "../tree";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Text } from "../ui/fields";
import { TermsLabel } from "../ui/terms";
import type { Cursor } from "./use-cursor";
import { Variations } from "./variations";

interface Props {
  study: SavedStudy;
  cursor: Cursor;
  onEdit: (edit: Edit) => void;
  onPass: () => void;
}

/** The tree, the current move's comment, and what can be done to that move. */
export function Notebook({ study, cursor, onEdit, onPass }: Props) {
  const words = useWords();
  const [isAsking, setIsAsking] = useState(false);
  const [{ tree, header }, { node, branches, facts, fault, go }] = [study.record, cursor];
  const remove = () => {
    setIsAsking(false);
    onEdit(without({ tree, node }, branches));
  };
  // The same element is not drawn again for each report of the engine's.
  const variations = useMemo(
    () => <Variations tree={tree} branches={branches} current={node} onGo={go} />,
    [tree, branches, node, go],
  );
  const isBare = branches.children(node).length === 0 && !commentAt(tree, node);
  const title = words.title(study.name, header);
  return (
    <section class="card grows" aria-label={words.moves}>
      <div class="heading">
        <h2>
          <TermsLabel terms={study.record} />
          {title && <bdi class="help"> {title}</bdi>}
        </h2>
        {facts.opening && <span class="tag">{words.opening(facts.opening)}</span>}
      </div>
      {variations}
      <div class="annotate">
        <Text
          rows={2}
          label={words.analyse.comment}
          value={commentAt(tree, node)}
          onChange={(comment) => onEdit({ tree: withComment(tree, node, comment), node })}
        />
        <Button quiet icon="pass" label={words.pass} disabled={!facts.mayPass || Boolean(fault)} onClick={onPass} />
        <Button
          quiet
          icon="promote"
          label={words.analyse.promote}
          disabled={branches.isMain(node)}
          onClick={() => onEdit(promoted({ tree, node }, branches))}
        />
        <Button
          quiet
          icon="remove"
          label={words.analyse.remove}
          disabled={node === ROOT}
          onClick={isBare ? remove : () => setIsAsking(true)}
        />
      </div>
      {isAsking && (
        <Dialog
          title={words.analyse.remove}
          onClose={() => setIsAsking(false)}
          action={{ label: words.delete, run: remove }}
        >
          <p>{words.analyse.removing(words.step(tree.steps[node] ?? ""))}</p>
        </Dialog>
      )}
    </section>
  );
}
