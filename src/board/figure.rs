//! Groups of stones, apart from where they lie and which way they face.

use super::{Board, Content, Point, PointSet, Size, Symmetry};
use crate::hash::HashMap;

/// Equal for all groups of marked points that differ only by order, turning, mirroring or shifting.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Figure(Vec<(usize, usize, usize)>);

impl Figure {
    /// Points with different marks are never taken for each other.
    pub fn new(marked: &[(Point, usize)]) -> Self {
        let image = |symmetry: Symmetry| {
            let turned = marked.iter().map(|&(point, mark)| (symmetry.apply(point), mark));
            let left = turned.clone().map(|it| it.0.column()).min().unwrap_or(0);
            let low = turned.clone().map(|it| it.0.row()).min().unwrap_or(0);
            let mut shifted =
                Vec::from_iter(turned.map(|(at, mark)| (at.column() - left, at.row() - low, mark)));
            shifted.sort_unstable();
            shifted
        };
        Self(Symmetry::all(Size::LARGEST).map(image).min().unwrap_or_default())
    }
}

impl Board {
    fn marked_stones(&self) -> Vec<(Point, usize)> {
        let marked = |point| match self.get(point) {
            Content::Stone(color) => Some((point, color as usize)),
            Content::Empty | Content::Wall => None,
        };
        self.size.points().filter_map(marked).collect()
    }

    pub(crate) fn figure(&self) -> Figure {
        Figure::new(&self.marked_stones())
    }

    /// Tells the figure of the stones with a move, which is the same for moves that mirror each
    /// other about the stones' own centre.
    pub(crate) fn figures_of_moves(&self) -> impl Fn(Point) -> Figure {
        let stones = self.marked_stones();
        move |point| Figure::new(&[&stones[..], &[(point, 2)]].concat())
    }

    /// One of each set of empty points that mirror each other about the stones' own centre: the
    /// one that is `preferred`, or else that nearest the board's centre.
    pub(crate) fn distinct_points(&self, preferred: &[Point]) -> PointSet {
        let (center, figure) = (self.size.center(), self.figures_of_moves());
        let mut points = Vec::from_iter(self.empty_points());
        points.sort_by_key(|point| (!preferred.contains(point), point.distance(center)));
        let mut seen = HashMap::default();
        points.into_iter().filter(|&point| seen.insert(figure(point), ()).is_none()).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::board::Size;
    use crate::notation::parse_game;
    use crate::rules::Rule;

    #[test]
    fn order_turning_mirroring_and_shifting_make_no_new_figure() {
        let figure = |moves| parse_game(Rule::Renju, Size::USUAL, moves).unwrap().board().figure();
        for same in ["j9i8h8", "h8h9i10", "h8g8f9", "a1b1c2"] {
            assert_eq!(figure(same), figure("h8i8j9"), "{same}");
        }
        assert_ne!(figure("h8j9i8"), figure("h8i8j9"));
    }
}
