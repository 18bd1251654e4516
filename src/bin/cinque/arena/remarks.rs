//! Results as sentences, for the terminal and the report alike.

use cinque::notation::words::{counted, printable};
use cinque::rating::{Evidence, Sample, gap, lead};

use super::Results;
use super::played::Complaint;
use super::results::{Standing, place_in};
use super::tables::with_interval;

impl Results {
    /// The limits, if all players had the same.
    pub(super) fn common_limits(&self) -> Option<String> {
        let (first, others) = self.tally.players.split_first()?;
        others.iter().all(|other| other.limits == first.limits).then(|| first.limits.join("; "))
    }

    pub(super) fn heading(&self) -> String {
        let mut leagues = Vec::new();
        for (event, _) in self.events() {
            place_in(&mut leagues, event.league());
        }
        let (games, planned) = (self.tally.games_and_repeats().0, self.planned() as u64);
        let is_complete = games >= planned || self.evidence().is_some();
        let of = if is_complete { String::new() } else { format!(" of {planned}") };
        let limits = self.common_limits().unwrap_or_else(|| "unequal limits".to_owned());
        printable(&format!("{games}{of} games: {}, {limits}", leagues.join("; ")))
    }

    /// Whether the winner's lead is established.
    pub(super) fn verdict(&self, standings: &[Standing]) -> Option<String> {
        let [first, second, ..] = standings else { return None };
        if first.games == 0 {
            return None;
        }
        let players: Vec<_> = standings.iter().map(|standing| standing.player).collect();
        let gap = gap(&self.samples(&players), 0, 1);
        let (winner, runner_up, elo) = (first.name, second.name, with_interval(gap));
        Some(if gap.low > 0.0 {
            format!(
                "{winner} is stronger than {runner_up}: its lead in Elo, {elo}, is established."
            )
        } else if first.rank == second.rank {
            format!("{winner} and {runner_up} are level: no lead is established.")
        } else {
            format!(
                "{winner} is ahead of {runner_up}, but its lead in Elo, {elo}, is not established: it may be chance."
            )
        })
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let (tally, mut remarks) = (&self.tally, Vec::new());
        if let [first, second] = &tally.players[..]
            && let Some(lead) = lead(tally.sample(0, 1)).filter(|_| self.has_ranking())
        {
            let (first, second) = (&first.label, &second.label);
            let pairs = tally.sheet(0, 1).pairs.map(|count| count.to_string()).join(", ");
            remarks.push(format!("{first} against {second}: Elo {}", with_interval(lead)));
            remarks.push(format!(
                "Pairs of games with 0, 0.5, 1, 1.5 and 2 points for {first}: {pairs}"
            ));
        }
        let mut tested = Vec::new();
        for (_, players) in self.events().filter(|(event, _)| event.gauntlet) {
            place_in(&mut tested, players[0]);
        }
        remarks.extend(tested.into_iter().filter_map(|player| self.against_the_field(player)));
        remarks.extend(self.evidence().as_ref().map(Evidence::to_string));
        if let (games, repeats @ 1..) = tally.games_and_repeats() {
            remarks.push(format!(
                "Only {} of the {games} games are distinct. Ratings, intervals and the SPRT count a repeat once; \
                more openings would tell more.",
                games - repeats
            ));
        }
        let mut rebuilt = Vec::new();
        for player in tally.players.iter().filter(|one| one.label != printable(&one.name)) {
            place_in(&mut rebuilt, printable(&player.name));
        }
        remarks.extend(rebuilt.iter().map(|name| {
            format!("{name} played in several builds, which are rated apart; --same-build {name} joins them")
        }));
        if self.copies > 0 {
            remarks.push(format!("{} games were found again, and count once", self.copies));
        }
        remarks
    }

    fn against_the_field(&self, player: usize) -> Option<String> {
        let (tally, total) = (&self.tally, self.tally.totals()[player]);
        let sample: Sample = tally.rated().map(|other| tally.sample(player, other)).sum();
        let elo = with_interval(lead(sample).filter(|_| total.count() > 0)?);
        let name = &tally.players[player].label;
        Some(format!("{name} against the field: {}/{}, Elo {elo}", total.points(), total.count()))
    }

    /// Titled lists of what went wrong.
    pub(super) fn troubles(&self) -> impl Iterator<Item = (&'static str, Vec<Complaint>)> {
        let unrated = self.unrated().map(|(_, complaint)| complaint).collect();
        let kinds = self.tally.rated().flat_map(|player| &self.tally.players[player].forfeits);
        let forfeits = kinds.map(|kind| {
            let (games, first) = (counted(kind.count as usize, "game"), kind.first_game);
            let detail = format!("{games}, as in game {first}: {}", kind.first.detail);
            Complaint { detail, ..kind.first.clone() }
        });
        let lists: [(_, Vec<_>); 2] = [
            ("Not rated (their games count for nobody)", unrated),
            ("Forfeits", forfeits.collect()),
        ];
        lists.into_iter().filter(|(_, list)| !list.is_empty())
    }
}
