//! The ways to prune, or narrow, a domain. Each does nothing if there is nothing to remove.

use super::packed::{Hole, Holes, PackedDomain, span};
use super::{Conflict, Domain, Store, Var, ones, shift};

impl Store {
    /// Reports that the constraint cannot hold: `return store.fail();`
    pub fn fail<T>(&self) -> Result<T, Conflict> {
        Err(Conflict)
    }

    /// Removes every value but `value`.
    #[inline]
    pub fn assign(&mut self, var: Var, value: impl Into<i64>) -> Result<(), Conflict> {
        let value = value.into();
        if !self.contains(var, value) {
            return Err(Conflict);
        }
        if !self.is_fixed(var) {
            self.update(var.index(), PackedDomain::from_bits(var.to_base(value) as i32, 1));
        }
        Ok(())
    }

    /// Removes `value`.
    #[inline]
    pub fn remove(&mut self, var: Var, value: impl Into<i64>) -> Result<(), Conflict> {
        let (domain, value) = (self.packed(var), var.to_base(value));
        if domain.is_bitset() {
            let position = value.wrapping_sub(domain.min.into()).cast_unsigned();
            // Clears the value's bit, or none if it lies outside the word.
            self.keep(var.index(), !(u64::from(position < 64) << (position % 64)))
        } else {
            self.remove_from_wide(var.index(), value, value)
        }
    }

    /// Removes the values below `min`.
    #[inline]
    pub fn set_min(&mut self, var: Var, min: impl Into<i64>) -> Result<(), Conflict> {
        let min = var.to_base(min);
        if min <= self.packed(var).min.into() { Ok(()) } else { self.raise(var.index(), min) }
    }

    /// Removes the values above `max`.
    #[inline]
    pub fn set_max(&mut self, var: Var, max: impl Into<i64>) -> Result<(), Conflict> {
        let max = var.to_base(max);
        if max >= self.packed(var).max.into() { Ok(()) } else { self.lower(var.index(), max) }
    }

    /// Removes the values outside `min..=max`, as one change where it can.
    #[inline]
    pub(crate) fn set_bounds(&mut self, var: Var, min: i64, max: i64) -> Result<(), Conflict> {
        let domain = self.packed(var);
        if domain.is_bitset() {
            return self.keep(var.index(), span(domain.min.into(), var.to_base(min), var.to_base(max)));
        }
        self.set_min(var, min)?;
        self.set_max(var, max)
    }

    /// Removes the values from `low` to `high`, both included.
    pub fn remove_range(&mut self, var: Var, low: impl Into<i64>, high: impl Into<i64>) -> Result<(), Conflict> {
        self.check_own(var);
        self.remove_between(var.index(), var.to_base(low), var.to_base(high))
    }

    /// Removes every value but `base + i` for the bits `i` of `bits`.
    #[inline(always)]
    pub fn retain_bits(&mut self, var: Var, base: i32, bits: u64) -> Result<(), Conflict> {
        if !self.packed(var).is_bitset() {
            self.set_min(var, base)?;
            self.set_max(var, i64::from(base) + 63)?;
        }
        self.keep(var.index(), shift(bits, i64::from(base) - i64::from(self.min(var))))
    }

    /// [`retain_bits`](Self::retain_bits), for a plain variable that has no values but the 64 from `base`.
    #[inline]
    pub(crate) fn retain_of_all_bits(&mut self, var: Var, base: i32, bits: u64) -> Result<(), Conflict> {
        self.keep(var.index(), bits >> self.packed(var).min.wrapping_sub(base))
    }

    /// Removes the values that are not in `allowed`.
    pub fn restrict(&mut self, var: Var, allowed: &Domain) -> Result<(), Conflict> {
        let mut from = self.min(var);
        while let Some((low, high)) = allowed.run_from(from) {
            self.remove_range(var, from, i64::from(low) - 1)?;
            if high >= self.max(var) {
                return Ok(());
            }
            from = self.min(var).max(high + 1);
        }
        self.set_max(var, i64::from(from) - 1)
    }

    /// Removes the values that `keep` rejects, asking it about each in ascending order.
    pub fn retain(&mut self, var: Var, mut keep: impl FnMut(i32) -> bool) -> Result<(), Conflict> {
        let (domain, min) = (self.packed(var), self.min(var));
        if domain.is_bitset() {
            let kept = ones(domain.word).filter(|&bit| keep(min + bit as i32));
            return self.keep(var.index(), kept.fold(0, |bits, bit| bits | 1 << bit));
        }
        let rejected: Domain = self.values(var).filter(|&value| !keep(value)).collect();
        self.restrict(var, &rejected.complement())
    }

    pub(crate) fn remove_between(&mut self, index: usize, low: i64, high: i64) -> Result<(), Conflict> {
        let domain = self.slots[index].domain;
        if domain.is_bitset() {
            self.keep(index, !span(domain.min.into(), low, high))
        } else {
            self.remove_from_wide(index, low, high)
        }
    }

    /// Intersects a bitset domain with `mask`, whose bit 0 stands for the least value.
    #[inline(always)]
    pub(crate) fn keep(&mut self, index: usize, mask: u64) -> Result<(), Conflict> {
        let domain = self.slots[index].domain;
        match domain.word & mask {
            bits if bits == domain.word => {}
            0 => return Err(Conflict),
            bits => self.update(index, PackedDomain::from_bits(domain.min, bits)),
        }
        Ok(())
    }

    fn raise(&mut self, index: usize, min: i64) -> Result<(), Conflict> {
        let (domain, holes) = (self.slots[index].domain, Holes::now(&self.holes[index]));
        if domain.is_bitset() {
            return self.keep(index, shift(!0, min.saturating_sub(domain.min.into())));
        }
        let (min, _) = domain.run_from(min, holes).ok_or(Conflict)?;
        let size = domain.word + 1 - PackedDomain::count(domain.min, min, holes);
        self.update(index, PackedDomain::new(min, domain.max, size, holes));
        Ok(())
    }

    fn lower(&mut self, index: usize, max: i64) -> Result<(), Conflict> {
        let (domain, holes) = (self.slots[index].domain, Holes::now(&self.holes[index]));
        if max < domain.min.into() {
            return Err(Conflict);
        }
        if domain.is_bitset() {
            return self.keep(index, !0 >> (63 - (max - i64::from(domain.min))));
        }
        let max = PackedDomain::last_up_to(max as i32, holes);
        let size = domain.word + 1 - PackedDomain::count(max, domain.max, holes);
        self.update(index, PackedDomain::new(domain.min, max, size, holes));
        Ok(())
    }

    /// Removes `low..=high` from a wide domain.
    fn remove_from_wide(&mut self, index: usize, mut low: i64, high: i64) -> Result<(), Conflict> {
        let domain = self.slots[index].domain;
        let (min, max) = (i64::from(domain.min), i64::from(domain.max));
        if low > high || high < min || low > max {
            return Ok(());
        } else if low <= min {
            return self.raise(index, high.saturating_add(1));
        } else if high >= max {
            return self.lower(index, low - 1);
        }
        // Each surviving run becomes a hole of its own, so that undoing it is one removal.
        let made = self.log.as_ref().map_or(0, |log| log.now());
        let (holes, mut size) = (&mut self.holes[index], domain.word);
        while let Some(run) = domain.run_from(low, Holes::now(holes)).filter(|run| i64::from(run.0) <= high) {
            let hole = Hole { low: run.0, high: run.1.min(high as i32), made };
            let position = holes.partition_point(|other| other.high < hole.low);
            holes.insert(position, hole);
            self.hole_trail.push((index as u32, position as u32));
            size -= u64::from(hole.high.abs_diff(hole.low)) + 1;
            low = i64::from(hole.high) + 1;
        }
        if size != domain.word {
            self.update(index, PackedDomain { word: size, ..domain });
        }
        Ok(())
    }
}
