import type { FunctionComponent } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { AnalyseScreen } from "./analyse/screen";
import { useCell } from "./cell";
import { Opener } from "./library/opener";
import { LibraryScreen } from "./library/screen";
import { PlayScreen } from "./play/screen";
import { PuzzlesScreen } from "./puzzles/screen";
import { ReviewScreen } from "./review/screen";
import type { Route } from "./router";
import { messageOf } from "./rules";
import { useServices, useSettings, useWords } from "./services";
import { Button } from "./ui/button";
import { Icon } from "./ui/icons";
import { Failure } from "./ui/loading";
import { Notices } from "./ui/notices";
import { SettingsDialog } from "./ui/settings";

const SCREENS = {
  play: PlayScreen,
  analyse: AnalyseScreen,
  review: ReviewScreen,
  puzzles: PuzzlesScreen,
  library: LibraryScreen,
} satisfies Record<string, FunctionComponent<{ route: Route }>>;
type ScreenName = keyof typeof SCREENS;

const TABS = ["play", "analyse", "puzzles", "library"] as const;

export function App() {
  const { router, opening } = useServices();
  const [route, words, { theme }] = [useCell(router.route), useWords(), useSettings()];
  const [showsSettings, setShowsSettings] = useState(false);
  const name = Object.hasOwn(SCREENS, route.screen) ? (route.screen as ScreenName) : "play";
  const main = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    document.documentElement.lang = words.tag;
    document.documentElement.dataset.theme = theme;
    document.title = `${words.screens[name]} · Cinque`;
  }, [words, theme, name]);
  useEffect(() => {
    // A screen reader hears of the new screen, and the keyboard starts at its top.
    if (route.visit > 0 && !document.querySelector("dialog[open]")) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [route.visit]);

  return (
    <>
      <header class="top">
        <a class="brand" href="#/play">
          <img src="icon.svg" alt="" width="28" height="28" />
          Cinque
        </a>
        <nav aria-label={words.navigation}>
          {TABS.map((tab) => (
            <a key={tab} href={`#/${tab}`} aria-current={tab === name ? "page" : undefined}>
              <Icon name={tab} />
              {words.screens[tab]}
            </a>
          ))}
        </nav>
        <Button icon="open" quiet label={words.open.title} onClick={() => (opening.value = "ask")} />
        <Button icon="settings" quiet label={words.settings.title} onClick={() => setShowsSettings(true)} />
      </header>
      <main ref={main} tabIndex={-1} aria-labelledby="heading">
        <h1 id="heading" class="unseen">
          {words.screens[name]}
        </h1>
        <Notices />
        <Guarded key={route.visit} name={name} route={route} />
      </main>
      <Opener />
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
    </>
  );
}

/** A screen that fails says why, and leaves the rest of the app working. */
function Guarded({ name, route }: { name: ScreenName; route: Route }) {
  const [error] = useErrorBoundary() as [unknown, unknown];
  const Screen = SCREENS[name];
  return error ? <Failure cause={messageOf(error)} /> : <Screen route={route} />;
}
