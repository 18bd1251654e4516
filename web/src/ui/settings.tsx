import { useServices, useSettings, useWords } from "../services";
import type { Settings } from "../store/formats";
import { LANGUAGES } from "../words";
import { Dialog } from "./dialog";
import { Segments, Select, Switch } from "./fields";

const THEMES: Settings["theme"][] = ["auto", "light", "dark"];

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  const [{ preferences }, settings, words] = [useServices(), useSettings(), useWords().settings];
  return (
    <Dialog title={words.title} onClose={onClose}>
      <Select
        label={words.language}
        value={settings.language}
        options={[["auto", words.themes.auto], ...LANGUAGES.map(({ tag, name }) => [tag, name] as const)]}
        onChange={(language) => preferences.change({ language })}
      />
      <Segments
        label={words.theme}
        value={settings.theme}
        options={THEMES.map((theme) => [theme, words.themes[theme]])}
        onChange={(theme) => preferences.change({ theme })}
      />
      <Switch
        label={words.numbers}
        value={settings.showsNumbers}
        onChange={(showsNumbers) => preferences.change({ showsNumbers })}
      />
      <Switch
        label={words.confirms}
        value={settings.confirmsTouch}
        onChange={(confirmsTouch) => preferences.change({ confirmsTouch })}
      />
      <h3>{words.keyboard}</h3>
      <p class="help">{words.keys}</p>
      <p class="help">{words.about}</p>
    </Dialog>
  );
}
