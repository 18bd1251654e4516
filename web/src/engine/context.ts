import type { Engine } from "../../pkg/engine";

/** What a job is given besides its input. */
export interface Context<Progress = never> {
  /** The opponent has a table of its own, or a weak level would find the hints in it. */
  engine: (role: "opponent" | "adviser") => Engine;
  tell: (progress: Progress) => void;
  /** Lets messages in, and throws if the job has been cancelled. */
  pause: () => Promise<void>;
}
