import type { Services } from "./services";

/** Installs the service worker, and offers each new version of the app once it has all arrived. */
export async function goOffline(update: Services["update"]): Promise<void> {
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  if (!workers) return;
  const registration = await workers.register("offline.js");
  const offer = () => {
    const { waiting, active } = registration;
    if (!waiting || !active) return;
    update.value = () => waiting.postMessage("take over");
    // Any tab may accept the offer, and the old version's files then go. Every step is already saved.
    workers.addEventListener("controllerchange", () => location.reload(), { once: true });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
}
