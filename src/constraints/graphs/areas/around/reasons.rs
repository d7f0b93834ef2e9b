//! Why there can be no such areas: one lacks room, or a node of one is too far from its centre.

use super::{Around, owner};
use crate::engine::{Literal, Reason};

impl Around {
    pub(super) fn find_reason(&mut self, reason: &mut Reason<'_>) -> bool {
        let nodes = self.graph.nodes();
        let (area, node) = match self.vars.supposed(reason) {
            Some(position) if position >= nodes => (position - nodes, self.centres[position - nodes]),
            Some(node) => (self.takers[node], node),
            None => self.latest,
        };
        let var = self.vars[node];
        // An area that misses this node, or whose centre it is, may be at fault as a whole.
        let is_missed =
            area < self.centres.len() && (reason.supposed().is_none() || !reason.contains(var, owner(area)));
        let suspects = [is_missed.then_some(area), self.centres.iter().position(|&centre| centre == node)];
        if suspects.into_iter().flatten().any(|area| self.refute_area(reason, area)) {
            return true;
        }
        // Otherwise the node is too far from each area that is left to it.
        let owners = reason.domain(var).intersection(&(0..=self.centres.len() as i32).into());
        reason.cite_domain(var);
        owners.values().all(|owner| self.area(owner).is_some_and(|area| self.refute_member(reason, area, node)))
    }

    /// Cites why an area cannot be completed, if it cannot. Otherwise it cites nothing.
    fn refute_area(&mut self, reason: &mut Reason<'_>, area: usize) -> bool {
        let graph = &*self.graph;
        let vars = &*self.vars;
        let past = reason.past();
        let (centre, size) = (self.centres[area], self.size(area));
        if !past.contains(vars[centre], owner(area)) {
            reason.cite_removed(vars[centre], owner(area));
            return true;
        }
        let room = self.bfs.start([centre]);
        let least = past.min(size).max(0) as usize;
        if room.expand(graph, least, |next| past.contains(vars[next], owner(area))) {
            room.exits(graph).for_each(|next| reason.cite_removed(vars[next], owner(area)));
            reason.cite_min(size, room.len() as i64 + 1);
            return true;
        }
        let members = self.members(reason, area);
        if members.len() as i64 > past.max(size).into() {
            self.cite_members(reason, area, &members);
            return true;
        }
        self.measure_from_centre(reason, area, &members);
        let Some(&stray) = members.iter().find(|&&member| !self.distances[0].reached.has(member)) else { return false };
        reason.cite(Literal::equal(self.vars[stray], owner(area)));
        self.refute_member(reason, area, stray)
    }

    /// Cites why a node cannot be in an area, if it is too far from the centre.
    fn refute_member(&mut self, reason: &mut Reason<'_>, area: usize, node: usize) -> bool {
        // Fewer members make a better reason, so the others are cited only if the way is short enough without them.
        let mut members = vec![self.centres[area], node];
        members.dedup();
        let mut budget = self.measure_from_centre(reason, area, &members);
        if budget.is_some() && self.distances[0].reached.has(node) {
            members = self.members(reason, area);
            members.extend(Some(node).filter(|node| !members.contains(node)));
            budget = self.measure_from_centre(reason, area, &members);
            if budget.is_some() && self.distances[0].reached.has(node) {
                return false;
            }
        }
        if let Some(budget) = budget {
            let [from_centre, from_node] = &mut self.distances;
            from_node.measure(&self.graph, node, budget, |next| Some(!self.bfs.has(next)));
            for wall in from_centre.walls(&self.graph, from_node, budget) {
                reason.cite_removed(self.vars[wall], owner(area));
            }
        }
        members.retain(|&member| member != node);
        self.cite_members(reason, area, &members);
        true
    }

    /// The centre, and the members that are not plainly too far from it.
    fn members(&mut self, reason: &Reason<'_>, area: usize) -> Vec<usize> {
        let centre = self.centres[area];
        let most = reason.max(self.size(area)).max(0) as usize;
        self.distances[0].measure(&self.graph, centre, most, |_| Some(true));
        let is_member = |&node: &usize| node == centre || reason.value(self.vars[node]) == Some(owner(area));
        self.distances[0].reached.nodes().iter().copied().filter(is_member).collect()
    }

    /// Finds what the area can reach if it has these members, which the search is left with. Returns how many more it
    /// may have, unless they are too many already.
    fn measure_from_centre(&mut self, reason: &Reason<'_>, area: usize, members: &[usize]) -> Option<usize> {
        let budget = usize::try_from(reason.max(self.size(area))).ok()?.checked_sub(members.len())?;
        let members = self.bfs.start(members.iter().copied());
        let toll = |node| reason.contains(self.vars[node], owner(area)).then(|| !members.has(node));
        self.distances[0].measure(&self.graph, self.centres[area], budget, toll);
        Some(budget)
    }

    fn cite_members(&self, reason: &mut Reason<'_>, area: usize, members: &[usize]) {
        for &member in members.iter().filter(|&&member| member != self.centres[area]) {
            reason.cite(Literal::equal(self.vars[member], owner(area)));
        }
        reason.cite_max(self.size(area), reason.max(self.size(area)));
    }
}
