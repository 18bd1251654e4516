import { useState } from "preact/hooks";
import { catalogue, type Header, type Terms, toRecord } from "../rules";
import { useWords } from "../services";
import type { SavedStudy } from "../store/formats";
import { Dialog } from "../ui/dialog";
import { Select, Text } from "../ui/fields";
import { TermsFields } from "../ui/terms";
import { useStartStudy } from "./study";

const FIELDS = ["black", "white", "event", "date"] satisfies (keyof Header)[];

interface DetailsProps {
  study: SavedStudy;
  onChange: (changes: Partial<SavedStudy>) => void;
  onClose: () => void;
}

export function DetailsDialog({ study, onChange, onClose }: DetailsProps) {
  const words = useWords();
  const [name, setName] = useState(study.name);
  const [record, setRecord] = useState(study.record);
  const { header } = record;
  const run = () => {
    onChange({ name, record });
    onClose();
  };
  return (
    <Dialog title={words.analyse.details} onClose={onClose} action={{ label: words.save, run }}>
      <Text label={words.header.name} value={name} onChange={setName} />
      <div class="fields">
        {FIELDS.map((field) => (
          <Text
            key={field}
            label={words.header[field]}
            value={header[field] ?? ""}
            onChange={(value) => setRecord({ ...record, header: { ...header, [field]: value } })}
          />
        ))}
      </div>
      <Select
        label={words.terms.rule}
        value={record.rule}
        options={catalogue().rules.map((rule) => [rule, words.rules[rule]])}
        onChange={(rule) => setRecord({ ...record, rule, isRuleGuessed: false, header: { ...header, ruleName: "" } })}
      />
      {header.comment && (
        <p class="help" dir="auto">
          {header.comment}
        </p>
      )}
    </Dialog>
  );
}

export function NewBoardDialog({ terms: { rule, size }, onClose }: { terms: Terms; onClose: () => void }) {
  const [words, startStudy] = [useWords(), useStartStudy()];
  const [terms, setTerms] = useState<Terms>({ rule, size });
  const run = () => startStudy(toRecord({ ...terms, steps: [] }));
  return (
    <Dialog title={words.analyse.newBoard} onClose={onClose} action={{ label: words.play.start, run }}>
      <TermsFields terms={terms} onChange={setTerms} />
      <p class="help">{words.analyse.oldIsKept}</p>
    </Dialog>
  );
}
