//! The proofs in a book. A *siege* is a position with the loser to move. The prover has beaten most
//! of its replies, and those proofs are stored with it. The rest are positions of the book.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::entry::Spot;
use super::place::{Key, Place, Stones};
use super::store::{Cursor, Kind, Store, decode, encode};
use super::values::check_on_board;
use crate::board::{Point, Symmetry};
use crate::hash::HashMap;
use crate::proof::{PlanId, Plans, Step};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Stage {
    /// Some replies have not been tried.
    #[default]
    Begun,
    /// Every reply that needs an answer is beaten or open.
    Swept,
    /// The defender wins or draws at once.
    Lifted,
    /// The open replies are beaten too.
    Won,
}

/// Its points are those of the image that is filed.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Siege {
    pub stage: Stage,
    /// The score of the move that led here, when the siege began.
    pub promise: i16,
    pub beaten: Vec<Spot>,
    /// The replies that the prover has left to the book.
    pub open: Vec<Spot>,
    /// The run of fours against all other replies, once it is swept.
    pub otherwise: Vec<Spot>,
    /// The winner's moves in the proof so far, and the most plies from here to its five.
    pub size: u64,
    pub plies: u16,
}

/// Plans, each after those that it uses. A reply has its answer, and the number of the plan after
/// that, counted from 1 with 0 for the empty one. The last plan has the siege's own replies.
type Chunk = Vec<(Vec<(Spot, Spot, u32)>, Vec<Spot>)>;

/// The bytes that hold the proofs against some `replies`, as they look after `way_in`.
pub fn chunk(plans: &mut Plans, replies: &[(Point, Step)], way_in: Symmetry) -> Vec<u8> {
    struct Writer<'a>(&'a Plans, Symmetry, HashMap<PlanId, u32>, Chunk);

    impl Writer<'_> {
        fn number(&mut self, id: PlanId) -> u32 {
            if let Some(&known) = self.2.get(&id) {
                return known;
            }
            let (plan, way_in) = (self.0.get(id), self.1);
            let spot = |point| Spot(way_in.apply(point));
            let reply = |&(reply, step): &(Point, Step)| {
                (spot(reply), spot(step.point), self.number(step.plan))
            };
            let replies = plan.replies.iter().map(reply).collect();
            self.3.push((replies, plan.otherwise.iter().copied().map(spot).collect()));
            *self.2.entry(id).or_insert(self.3.len() as u32)
        }
    }

    let last = plans.add(replies, &[]);
    let mut writer = Writer(plans, way_in, HashMap::from_iter([(PlanId::EMPTY, 0)]), Chunk::new());
    writer.number(last);
    encode(&writer.3)
}

impl Store {
    pub fn siege(&self, place: &Place) -> Result<Option<Siege>> {
        let siege: Option<Siege> = self.get(Kind::Siege, &place.key)?;
        let spots = siege.iter().flat_map(|it| [&it.beaten, &it.open, &it.otherwise]).flatten();
        check_on_board(place.size, spots.map(|spot| spot.0))?;
        Ok(siege)
    }

    /// `first` is one of the chunk's replies. No other chunk of the siege has it, unless it came from
    /// another book.
    pub fn put_chunk(&mut self, place: &Place, first: Spot, bytes: &[u8]) -> Result<()> {
        let name = encode(&(first, crc32fast::hash(bytes)));
        self.put_bytes(Kind::Plans, &[&place.key[..], &name].concat(), bytes)
    }

    /// The move of `stones` whose proof is whole and smallest, with the siege after it.
    pub fn proved_move(&self, stones: &Stones) -> Result<Option<(Point, Siege)>> {
        let (place, mut proved) = (stones.place(), Vec::new());
        let entry = self.entry(&place)?.unwrap_or_default();
        for (point, _) in entry.valued().filter(|it| it.1.score().is_win()) {
            let point = place.outward(point);
            let siege = self.siege(&stones.after(point).place())?;
            proved.extend(siege.filter(|it| it.stage == Stage::Won).map(|siege| (point, siege)));
        }
        Ok(proved.into_iter().min_by_key(|it| it.1.size))
    }

    /// Adds the proofs of `source`, whole or in part.
    pub fn merge_sieges(&mut self, source: &Self) -> Result<()> {
        let mut rows = Cursor::new(Kind::Plans, &[]);
        while let Some((key, bytes)) = rows.next(source)? {
            self.put_bytes(Kind::Plans, &key, &bytes)?;
        }
        let mut rows = Cursor::new(Kind::Siege, &[]);
        while let Some((key, bytes)) = rows.next(source)? {
            let mut both =
                [self.get(Kind::Siege, &key)?.unwrap_or_default(), decode::<Siege>(&bytes)?];
            both.sort_by_key(|it| Reverse((it.stage, it.beaten.len() + it.open.len())));
            let [mut siege, other] = both;
            if siege.stage != Stage::Won {
                siege.beaten.extend(Vec::from_iter(
                    other.beaten.iter().filter(|it| !siege.beaten.contains(it)),
                ));
                siege.open.extend(Vec::from_iter(
                    other.open.iter().filter(|it| !siege.open.contains(it)),
                ));
                siege.open.retain(|it| !siege.beaten.contains(it));
                (siege.size, siege.plies) =
                    (siege.size.max(other.size), siege.plies.max(other.plies));
            }
            self.put(Kind::Siege, &key, &siege)?;
        }
        Ok(())
    }
}

/// Takes proofs out of a book, and turns them to fit the positions that they are asked for.
pub struct Assembly<'a> {
    store: &'a Store,
    pub plans: Plans,
    finished: HashMap<(Key, Symmetry), PlanId>,
}

impl<'a> Assembly<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, plans: Plans::default(), finished: HashMap::default() }
    }

    /// The win of the side to move, if the book has a proof of at most so many moves.
    pub fn win(&mut self, stones: &Stones, most: u64) -> Result<Option<Step>> {
        let Some((point, siege)) = self.store.proved_move(stones)?.filter(|it| it.1.size <= most)
        else {
            return Ok(None);
        };
        let after = stones.after(point);
        let place = after.place();
        let name = (place.key.clone(), place.way_in());
        if let Some(&plan) = self.finished.get(&name) {
            return Ok(Some(Step { point, plan }));
        }
        let mut replies = self.answers(&after, &siege, u64::MAX)?;
        replies.sort_by_key(|(_, step)| Reverse(self.plans.get(step.plan).size));
        let plan = self
            .plans
            .add(&replies, &Vec::from_iter(siege.otherwise.iter().map(|it| place.outward(it.0))));
        self.finished.insert(name, plan);
        Ok(Some(Step { point, plan }))
    }

    /// The replies of a siege that are beaten. Of the open ones, those with proofs of more than
    /// `most` moves are left out.
    pub fn answers(
        &mut self,
        stones: &Stones,
        siege: &Siege,
        most: u64,
    ) -> Result<Vec<(Point, Step)>> {
        let (place, mut answers) = (stones.place(), Vec::new());
        let mut rows = Cursor::new(Kind::Plans, &place.key);
        while let Some((_, bytes)) = rows.next(self.store)? {
            let plan = self.read(&place, &decode(&bytes)?)?;
            answers.extend_from_slice(self.plans.get(plan).replies);
        }
        for reply in siege.open.iter().map(|spot| place.outward(spot.0)) {
            answers.extend(self.win(&stones.after(reply), most)?.map(|step| (reply, step)));
        }
        answers.sort_by_key(|&(reply, step)| (reply, self.plans.get(step.plan).size));
        answers.dedup_by_key(|answer| answer.0);
        Ok(answers)
    }

    fn read(&mut self, place: &Place, chunk: &Chunk) -> Result<PlanId> {
        let (mut ids, way_out) = (vec![PlanId::EMPTY], place.way_in().inverse());
        let point =
            |spot: &Spot| check_on_board(place.size, [spot.0]).map(|()| way_out.apply(spot.0));
        for (replies, otherwise) in chunk {
            let reply = |(reply, answer, number): &(Spot, Spot, u32)| {
                let plan =
                    *ids.get(*number as usize).context("the book is damaged: a plan is missing")?;
                Ok((point(reply)?, Step { point: point(answer)?, plan }))
            };
            let replies = replies.iter().map(reply).collect::<Result<Vec<_>>>()?;
            ids.push(
                self.plans.add(&replies, &otherwise.iter().map(point).collect::<Result<Vec<_>>>()?),
            );
        }
        Ok(ids[ids.len() - 1])
    }
}
