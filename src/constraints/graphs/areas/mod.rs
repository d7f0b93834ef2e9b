//! Dividing a graph into connected areas of given sizes.

mod apart;
mod around;
mod sized;

use std::borrow::Borrow;

use apart::Apart;
use around::Around;
use sized::SizedAreas;

use super::graph::{Graph, check_nodes};
use crate::engine::Var;
use crate::model::{Body, Model, Posted, collect_vars};

impl Model {
    /// The nodes divide into connected areas, and each node's variable is the size of its area. Neighbours with the
    /// same value are in the same area.
    ///
    /// Edges have no direction, and one that names a missing node is a [`Fault`](crate::Fault).
    ///
    /// It looks at the areas near a change. None may outgrow its size, and each must have room and takes the nodes that
    /// it cannot do without.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// // 333, 122 and 221.
    /// let mut model = Model::new();
    /// let sizes = model.vars(3, 1..=3);
    /// model.areas(&sizes, [(0, 1), (1, 2)]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 3);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn areas(
        &mut self,
        sizes: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Posted<'_> {
        let sizes = collect_vars(sizes);
        match Graph::new(sizes.len(), edges) {
            Ok(graph) => self.post(SizedAreas::new(graph, sizes)),
            Err(fault) => self.reject(sized::KIND, fault),
        }
    }

    /// Each *centre*, a node and a size, has a connected area of that size around it, which holds no other centre.
    ///
    /// A node's owner is the number of the centre in whose area it lies, counted from 1, or 0 if it lies in none.
    /// An edge or a centre that names a missing node is a [`Fault`](crate::Fault).
    ///
    /// Nodes too far from a centre leave its area. Each area must have room, and takes the nodes that it cannot do
    /// without.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// // The ends of a path of four nodes share it out: 1112, 1122 or 1222.
    /// let mut model = Model::new();
    /// let (owners, sizes) = (model.vars(4, 1..=2), model.vars(2, 1..=4));
    /// model.areas_around(&owners, [(0, 1), (1, 2), (2, 3)], [(0, sizes[0]), (3, sizes[1])]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 3);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn areas_around(
        &mut self,
        owners: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
        centres: impl IntoIterator<Item = (usize, Var)>,
    ) -> Posted<'_> {
        self.post_around(collect_vars(owners), Vec::from_iter(edges), Vec::from_iter(centres), false)
    }

    /// As [`areas_around`](Self::areas_around), but no edge joins two areas: nodes in no area keep them apart.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// // 1102, 1002 or 1022.
    /// let mut model = Model::new();
    /// let (owners, sizes) = (model.vars(4, 0..=2), model.vars(2, 1..=4));
    /// model.islands(&owners, [(0, 1), (1, 2), (2, 3)], [(0, sizes[0]), (3, sizes[1])]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 3);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn islands(
        &mut self,
        owners: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
        centres: impl IntoIterator<Item = (usize, Var)>,
    ) -> Posted<'_> {
        self.post_around(collect_vars(owners), Vec::from_iter(edges), Vec::from_iter(centres), true)
    }

    fn post_around(
        &mut self,
        owners: Vec<Var>,
        edges: Vec<(usize, usize)>,
        centres: Vec<(usize, Var)>,
        apart: bool,
    ) -> Posted<'_> {
        let kind = if apart { "islands" } else { around::KIND };
        let (centres, sizes): (Vec<usize>, Vec<Var>) = centres.into_iter().unzip();
        let graph = match check_nodes(owners.len(), centres.clone()).and(Graph::new(owners.len(), edges.clone())) {
            Ok(graph) => graph,
            Err(fault) => return self.reject(kind, fault),
        };
        let mut parts = Vec::new();
        if apart {
            parts.extend(edges.iter().map(|&(a, b)| Body::of(Apart([owners[a], owners[b]]))));
        }
        let scope = [owners, sizes].concat();
        parts.push(Body::of(Around::new(graph, centres, scope.clone())));
        self.post_parts(kind, scope, parts)
    }
}
