import { useServices } from "../services";
import type { SavedGame } from "../store/formats";

export function useStartGame(): (game: SavedGame) => void {
  const { shelf, router } = useServices();
  return (game) => {
    void shelf.save({ entry: game, revision: 0 });
    router.go(`#/play/${game.id}`);
  };
}
