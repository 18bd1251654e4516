import { render } from "preact";
import { App } from "./app";
import { Cell } from "./cell";
import { EngineClient } from "./engine/client";
import { Download } from "./engine/download";
import { goOffline } from "./offline";
import { Router } from "./router";
import { loadRules, messageOf } from "./rules";
import { type Services, ServicesContext } from "./services";
import { Preferences } from "./store/preferences";
import { Shelf } from "./store/shelf";
import "./styles/index.css";
import { wordsFor } from "./words";

async function start(root: HTMLElement): Promise<void> {
  const [shelf] = await Promise.all([Shelf.open(), loadRules()]);
  const download = new Download();
  const services: Services = {
    engine: new EngineClient(download, { isKept: true }),
    files: new EngineClient(download, { isKept: false }),
    shelf,
    preferences: new Preferences(shelf.trouble),
    router: new Router(),
    toast: new Cell<Services["toast"]["value"]>(null),
    opening: new Cell<Services["opening"]["value"]>(null),
    update: new Cell<Services["update"]["value"]>(null),
  };
  render(
    <ServicesContext.Provider value={services}>
      <App />
    </ServicesContext.Provider>,
    root,
  );
  // The offline copy then finds the engine in the browser's cache, and does not download it twice.
  await download.module().catch(() => undefined);
  if (import.meta.env.PROD) await goOffline(services.update).catch(console.warn);
}

const root = document.getElementById("app") ?? document.body;
start(root).catch((error: unknown) => {
  render(<p class="notice">{wordsFor("auto").cannotStart(messageOf(error))}</p>, root);
});
