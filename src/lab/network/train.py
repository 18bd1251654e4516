"""The network in PyTorch, for GPUs. `torch.rs` runs this, and writes the folder that it reads.

Each line of input starts a round: it lists a rate and a decay for each batch of the examples in that
folder. After the round, the weights are written there and the losses are printed as a line of JSON.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy
import torch
from torch import Tensor
from torch.nn import functional

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def load(path: Path, kind: str, *shape: int) -> Tensor:
    return torch.from_numpy(numpy.fromfile(path, kind)).view(-1, *shape).to(DEVICE)


def starts(lengths: Tensor) -> Tensor:
    return lengths.cumsum(0) - lengths


def spans(firsts: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """For each item of some spans: the number of its span, and its index."""
    owner = torch.repeat_interleave(lengths)
    return owner, torch.arange(len(owner), device=DEVICE) + (firsts - starts(lengths))[owner]


class Examples:
    """All of a round. Parts of one kind lie end to end, and the rivals' scenes follow the examples' own."""

    def __init__(self, folder: Path) -> None:
        self.facts = load(folder / "examples", "i2", 5).long()
        self.labels = load(folder / "labels", "f4", 3)
        self.candidates = load(folder / "candidates", "i2", 5, 2)
        self.logits, self.priors = load(folder / "logits", "f4"), load(folder / "priors", "f4")
        self.first_candidate, self.first_rival = starts(self.facts[:, :2]).T
        self.scenes, self.linear = load(folder / "scenes", "i2", 10).long(), load(folder / "linear", "f4")
        self.points = load(folder / "points", "i2", 2)
        self.first_point = starts(self.scenes[:, 0] * self.scenes[:, 1])
        self.stones, self.first_stone = load(folder / "stones", "i2", 7), starts(self.scenes[:, 9])
        webs = load(folder / "webs", "i2", 2).long()
        self.webs, self.first_of_web = webs.view(-1, 2, 2), starts(webs).view(-1, 2, 2)
        self.threats = load(folder / "threats", "i2", 2, 2)
        self.messages = load(folder / "messages", "i2", 3)


class Scenes:
    """Some positions, on a square grid that has `margin` points of wall round the largest board."""

    def __init__(self, examples: Examples, chosen: Tensor, margin: int) -> None:
        facts = examples.scenes[chosen]
        width, height = facts[:, 0, None, None], facts[:, 1, None, None]
        self.biases, self.value_outputs, self.linear = facts[:, 4:7], facts[:, 7:9], examples.linear[chosen]

        self.margin = margin
        x = torch.arange(-margin, int(facts[:, :2].max()) + margin, device=DEVICE)
        y = x[:, None]
        self.on_board = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        index = (examples.first_point[chosen, None, None] + y * width + x) * self.on_board
        self.rows = examples.points[index] * self.on_board[..., None] + facts[:, None, None, 2:4]

        self.scene_of_stone, index = spans(examples.first_stone[chosen], facts[:, 9])
        stones = examples.stones[index].long()
        self.stone_places, self.stone_owners, self.windows = stones[:, :2], stones[:, 2], stones[:, 3:]

        # Each position has two webs of threat points: ours and theirs.
        lengths, firsts = examples.webs[chosen].flatten(0, 1), examples.first_of_web[chosen].flatten(0, 1)
        self.web, index = spans(firsts[:, 0], lengths[:, 0])
        self.threat_places, self.threats = examples.threats[index].long().unbind(1)
        web, index = spans(firsts[:, 1], lengths[:, 1])
        messages = examples.messages[index].long()
        self.ends, self.links = messages[:, :2] + starts(lengths[:, 0])[web, None], messages[:, 2]


class Batch:
    """Some examples. Their own scenes come first, and then those of their rivals."""

    def __init__(self, examples: Examples, chosen: Tensor, margin: int) -> None:
        self.counts, self.rivals, is_candidate, self.move_bias, self.move_output = examples.facts[chosen].T
        self.best_is_candidate = is_candidate.bool()
        self.win_chance, self.other_odds, self.best_logit = examples.labels[chosen].T

        self.first = starts(self.counts)
        self.owner, index = spans(examples.first_candidate[chosen], self.counts)
        candidates = examples.candidates[index].long()
        self.places, self.gates = candidates[:, 0] + margin, candidates[:, 1:]
        self.logits = examples.logits[index]

        self.owner_of_rival, index = spans(examples.first_rival[chosen], self.rivals)
        self.priors = examples.priors[index]
        self.scenes = Scenes(examples, torch.cat([chosen, len(examples.facts) + index]), margin)


class Network:
    """The weights: each row is its start plus its tied terms, and the head is a list of lanes."""

    def __init__(self, folder: Path, run: dict[str, Any]) -> None:
        self.layout: dict[str, int] = run["layout"]
        self.units = torch.tensor(run["row_units"], device=DEVICE)[:, None]
        self.neighbors = torch.tensor(run["neighbors"], device=DEVICE)
        self.margin = int(self.neighbors.max())
        lanes = load(folder / "start", "f4", self.layout["width"])
        split = len(run["terms_of_row"]) * len(self.units)
        self.start = lanes[:split].view(-1, len(self.units), self.layout["width"])
        self.head = lanes[split:].clone().requires_grad_()
        self.terms = self.start.new_zeros(len(run["paces"]), self.start[0].numel()).requires_grad_()
        ties = run["terms_of_row"]
        self.ties = torch.tensor([term for terms in ties for term in terms], device=DEVICE)
        self.first_ties = starts(torch.tensor([len(terms) for terms in ties], device=DEVICE))

    def rows(self) -> Tensor:
        """Rounded and bounded as the engine's will be; slopes pass straight through."""
        changes = functional.embedding_bag(self.ties, self.terms, self.first_ties, mode="sum")
        rows = self.start + changes.view_as(self.start)
        most = torch.iinfo(torch.int16).max
        return rows + ((rows * self.units).round().clamp(-most, most) / self.units - rows).detach()

    def lanes(self, first: Tensor, count: int) -> Tensor:
        return functional.embedding(first[..., None] + torch.arange(count, device=DEVICE), self.head)

    def matrix(self, name: str, inputs: int, lanes: int) -> Tensor:
        return self.head[self.layout[name] :][: inputs * lanes].view(inputs, -1)

    def embed(self, rows: Tensor, indices: Tensor, name: str) -> Tensor:
        """The lanes of that name as the first of each pair of `indices` sees them."""
        own, other = (rows[:, self.layout[name] + side].contiguous() for side in range(2))
        return functional.embedding(indices[..., 0], own) + functional.embedding(indices[..., 1], other)

    def surroundings(self, areas: Tensor, scenes: Scenes, shifts: list[int]) -> Tensor:
        """What each threat point receives of its area. `areas` has our view and theirs, before the clip."""
        patch, side = self.layout["patch_side"], scenes.web % 2
        x, y = ((scenes.threat_places + scenes.web.new_tensor(shifts) + patch - 1) // patch).T
        views = torch.stack([areas[view, scenes.web // 2, :, y, x] for view in (side, 1 - side)], 1)
        return (views * self.lanes(self.layout["surroundings"] + 2 * side, 2)).sum(1)

    def threat_inputs(self, rows: Tensor, scenes: Scenes, surroundings: Tensor) -> Tensor:
        """The sum and the maximum of our threat points, and then of theirs."""
        layout, first = self.layout, self.layout["threat"]
        own, other = rows[:, first : first + 2], rows[:, first + 2 : first + 4]
        kept, sent = (own[scenes.threats[:, 0]] + other[scenes.threats[:, 1]]).unbind(1)
        messages = sent[scenes.ends[:, 1]] * self.head[scenes.links]
        received = (kept + surroundings).index_add(0, scenes.ends[:, 0], messages)
        clipped = received.clamp(0, layout["threat_limit"])
        zeros = clipped.new_zeros(2 * len(scenes.linear), layout["width"])
        sums = zeros.index_add(0, scenes.web, clipped) / layout["threat_divisor"]
        most = zeros.scatter_reduce(0, scenes.web[:, None].expand_as(clipped), clipped, "amax")
        return torch.cat([sums.clamp(max=layout["input_limit"]), most], 1).view(len(scenes.linear), -1)

    def hidden(self, rows: Tensor, scenes: Scenes, shift: int) -> tuple[Tensor, Tensor]:
        """The hidden layer, and the areas' sums. `shift` moves their grid, which stands for symmetries."""
        layout, inner = self.layout, slice(scenes.margin, -scenes.margin)
        ours, mask = scenes.rows[:, inner, inner], scenes.on_board[:, inner, inner, None]
        side = layout["patch_side"]
        shifts = [shift % side, shift // side % side]
        padding = [side + shifts[0], 2 * side, side + shifts[1], 2 * side]
        points, areas = [], []
        x, y = scenes.stone_places.T
        for seen_by, view in enumerate((ours, ours.flip(-1))):
            point = (self.embed(rows, view, "point") * mask).clamp(0, layout["point_limit"])
            points.append(point.sum((1, 2)))
            stones = self.lanes(scenes.windows + (scenes.stone_owners[:, None] ^ seen_by), 1).sum((1, 2))
            grid = self.embed(rows, view, "area") * mask
            grid = grid.index_put((scenes.scene_of_stone, y, x), stones, accumulate=True)
            grid = functional.pad(grid.movedim(-1, 1), padding)
            area = functional.avg_pool2d(grid, 2 * side, side, divisor_override=1)
            areas.append(area + self.head[layout["area_bias"], :, None, None])
        pooled = points + [area.clamp(0, layout["area_limit"]).sum((2, 3)) for area in areas]
        inputs = (torch.cat(pooled, 1) / layout["pool_divisor"]).clamp(max=layout["input_limit"])
        linear = scenes.linear.clamp(-layout["linear_limit"], layout["linear_limit"])
        sums = inputs @ self.matrix("hidden_matrix", inputs.shape[1], layout["hidden"])
        inputs = self.threat_inputs(rows, scenes, self.surroundings(torch.stack(areas), scenes, shifts))
        sums = sums + inputs @ self.matrix("threat_matrix", inputs.shape[1], layout["hidden"])
        sums = sums + linear[:, None] * self.matrix("linear_value", 1, layout["hidden"])
        sums = sums + self.lanes(scenes.biases, layout["hidden"]).sum(1).flatten(1)
        return sums.clamp(0, layout["hidden_limit"]), torch.stack(areas)

    def value(self, scenes: Scenes, hidden: Tensor) -> Tensor:
        layout, lanes = self.layout, self.layout["hidden"]
        deep = hidden @ self.matrix("deep_matrix", hidden.shape[1], lanes)
        deep = (deep + self.matrix("deep_bias", 1, lanes)).clamp(0, layout["hidden_limit"])
        outputs = self.lanes(scenes.value_outputs, lanes).flatten(1)
        before_gain = scenes.linear + (torch.cat([hidden, deep], 1) * outputs).sum(1)
        root = (hidden * self.matrix("gain", 1, lanes)).sum(1) / layout["gain_divisor"] + 1
        return torch.mul(before_gain, root.clamp(0, layout["gain_root_limit"]).square())

    def logits(self, rows: Tensor, batch: Batch, hidden: Tensor) -> Tensor:
        context = self.head[batch.move_bias] + hidden @ self.matrix("move_matrix", hidden.shape[1], 1)
        x, y = batch.places.T
        grids = batch.scenes.rows
        sums = context[batch.owner] + self.embed(rows, grids[batch.owner, y, x], "move")
        x, y = (batch.places[:, None, None, None] + self.neighbors).unbind(-1)
        neighbors = self.embed(rows, grids[batch.owner[:, None, None, None], y, x], "neighbor")
        gates = self.lanes(batch.gates, self.neighbors.shape[1]).sum(2)
        sums = sums + (neighbors.sum(3) * gates).sum((1, 2))
        output = self.head[batch.move_output][batch.owner]
        return batch.logits + (sums.clamp(0, self.layout["hidden_limit"]) * output).sum(1)

    def losses(self, batch: Batch, shift: int, run: dict[str, Any]) -> tuple[Tensor, Tensor]:
        """What `learner.rs` descends, and the sums that `losses.rs` keeps, in its order."""
        rows, own = self.rows(), len(batch.counts)
        hidden, areas = self.hidden(rows, batch.scenes, shift)
        values = self.value(batch.scenes, hidden)
        value = functional.binary_cross_entropy_with_logits(values[:own], batch.win_chance, reduction="none")
        least, usual, power = run["emphasis"]
        emphasis = (((values[:own].detach().sigmoid() - batch.win_chance).abs() + least) / usual) ** power
        policy = policy_sums(batch, self.logits(rows, batch, hidden[:own]))
        rivals = rival_sums(batch, batch.priors - run["rivals_per_value"] * values[own:])
        loss = (emphasis * value).sum() + run["policy_weight"] * policy[1] + run["rivals_weight"] * rivals[1]
        leash, pull = run["leash"]
        loss = loss + pull / 2 * functional.softshrink(areas, leash).square().sum()
        return loss, torch.stack([value.new_tensor(own), value.sum(), *policy, *rivals]).detach()


def policy_sums(batch: Batch, logits: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The choices, their loss, and those in which the best move is the likeliest."""
    has_choice = batch.counts > 0
    total = batch.other_odds.index_add(0, batch.owner, logits.exp())
    best = batch.best_logit.clone()
    is_listed = has_choice & batch.best_is_candidate
    best[is_listed] = logits[batch.first[is_listed]]
    is_first = has_choice.index_fill(0, batch.owner[logits > best[batch.owner]], False)
    loss = (total[has_choice].log() - best[has_choice]).sum()
    return has_choice.float().sum(), loss, is_first.float().sum()


def rival_sums(batch: Batch, logits: Tensor) -> tuple[Tensor, Tensor]:
    """The comparisons, and their loss. Each has the best move first."""
    owner, has_rivals = batch.owner_of_rival, batch.rivals > 0
    zeros = logits.new_zeros(len(has_rivals))
    logits = logits - zeros.scatter_reduce(0, owner, logits.detach(), "amax", include_self=False)[owner]
    total = zeros.index_add(0, owner, logits.exp())[has_rivals]
    return has_rivals.float().sum(), (total.log() - logits[starts(batch.rivals)[has_rivals]]).sum()


class Adam:
    """As in `optimiser.rs`: a line of `weights` moves only when a batch has touched it."""

    def __init__(self, weights: Tensor, paces: Tensor, run: dict[str, Any]) -> None:
        self.weights, self.paces, self.run = weights, paces, run
        self.moments = [torch.zeros_like(weights), torch.zeros_like(weights)]

    def step(self, slopes: Tensor, rate: float, decay: float) -> None:
        touched = (slopes != 0).any(1, keepdim=True)
        for moment, new, memory in zip(self.moments, (slopes, slopes**2), self.run["memories"]):
            moment += touched * (1 - memory) * (new - moment)
        change = self.moments[0] / (self.moments[1].sqrt() + self.run["least_spread"])
        self.weights -= touched * rate * self.paces * (change + decay * self.weights)


class Muon:
    """As in `muon.rs`, for the matrix that some `lanes` of the head make up."""

    def __init__(self, head: Tensor, lanes: list[int], run: dict[str, Any]) -> None:
        self.head, self.lanes, self.run = head, torch.tensor(lanes, device=DEVICE), run["muon"]
        self.units = run["layout"]["hidden"] * run["layout"]["width"]
        self.sum = torch.zeros_like(head[self.lanes])

    def step(self, slopes: Tensor, rate: float, decay: float) -> None:
        """Leaves its own `slopes` zero, so that Adam passes over these lanes."""
        self.sum = self.run["momentum"] * self.sum + slopes[self.lanes]
        matrix = (self.run["momentum"] * self.sum + slopes[self.lanes]).view(-1, self.units)
        slopes[self.lanes] = 0
        matrix = matrix / (matrix.square().sum().sqrt() + 1e-9)
        first, third, fifth = self.run["polynomial"]
        for _ in range(self.run["iterations"]):
            gram = matrix.T @ matrix
            matrix = first * matrix + matrix @ (third * gram + fifth * gram @ gram)
        change = self.run["size"] * len(matrix) ** 0.5 * matrix.view_as(self.sum)
        self.head[self.lanes] -= rate * self.run["pace"] * (change + decay * self.head[self.lanes])


def main(folder: Path) -> None:
    run = json.loads((folder / "run.json").read_text())
    network = Network(folder, run)
    weights = [network.terms, network.head]

    def for_terms(name: str) -> Tensor:
        """Each term's number of that name, times each of its lanes'."""
        of_terms, of_lanes = (torch.tensor(run[key], device=DEVICE) for key in (name, f"row_{name}"))
        return of_terms[:, None] * of_lanes.repeat_interleave(network.layout["width"])

    paces = [for_terms("paces"), torch.tensor(run["head_paces"], device=DEVICE)[:, None]]
    fadings = for_terms("fadings")
    optimisers = [Adam(part.detach(), pace, run) for part, pace in zip(weights, paces)]
    matrices = [Muon(network.head.detach(), lanes, run) for lanes in run["muon"]["matrices"]]
    bounds = torch.tensor(run["head_bounds"], device=DEVICE)
    for line in sys.stdin:
        examples, sums = Examples(folder), torch.zeros(7, device=DEVICE).double()
        batches = torch.split(torch.arange(len(examples.facts), device=DEVICE), run["batch"])
        for step, (chosen, (rate, decay)) in enumerate(zip(batches, json.loads(line))):
            loss, losses = network.losses(Batch(examples, chosen, network.margin), step, run)
            slopes = torch.autograd.grad(loss, weights)
            for matrix in matrices:
                matrix.step(slopes[1], rate, decay)
            for optimiser, slope in zip(optimisers, slopes):
                optimiser.step(slope, rate, decay)
            network.terms.detach().mul_((-rate * fadings).exp())
            network.head.detach().clamp_(bounds[:, :1], bounds[:, 1:])
            sums += losses
        lanes = torch.cat([network.rows().flatten(0, 1), network.head])
        lanes.detach().cpu().numpy().tofile(folder / "weights")
        print(json.dumps(sums.tolist()), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
