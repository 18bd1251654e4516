import { useId } from "preact/hooks";

interface Choosing<T> {
  label: string;
  value: T;
  options: (readonly [T, string])[];
  onChange: (value: T) => void;
}

export function Select<T>({ label, value, options, onChange }: Choosing<T>) {
  const id = useId();
  const change = (index: number) => options[index] && onChange(options[index][0]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => change(event.currentTarget.selectedIndex)}
      >
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A few options, all in sight. */
export function Segments<T>({ label, value, options, onChange }: Choosing<T>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, text]) => (
          <label key={text}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch({ label, value, onChange }: Omit<Choosing<boolean>, "options">) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function Text({ label, value, onChange, rows }: Omit<Choosing<string>, "options"> & { rows?: number }) {
  const id = useId();
  // Half of a surrogate pair is no text that a file could hold.
  const onInput = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value.toWellFormed());
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? <textarea {...{ id, rows, value, onInput }} /> : <input {...{ id, value, onInput }} />}
    </div>
  );
}
