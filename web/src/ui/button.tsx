import { Icon, type IconName } from "./icons";

interface Props {
  label: string;
  onClick?: () => void;
  icon?: IconName;
  /** Only the icon shows. */
  quiet?: boolean;
  primary?: boolean;
  disabled?: boolean;
  submits?: boolean;
}

export function Button({ label, onClick, icon, quiet, primary, disabled, submits }: Props) {
  return (
    <button
      type={submits ? "submit" : "button"}
      class={`button${quiet ? " quiet" : ""}${primary ? " primary" : ""}`}
      aria-label={quiet ? label : undefined}
      title={quiet ? label : undefined}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {!quiet && <span>{label}</span>}
    </button>
  );
}
