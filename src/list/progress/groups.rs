//! Giving each of the engine's solutions with its [images](crate::list::images).

use super::Progress;

impl Progress {
    /// The boards that can be given with no more search.
    pub(super) fn boards_ready(&self) -> usize {
        usize::from(self.owed) + usize::from(self.waiting) * self.plan.images.count()
    }

    /// Fills `columns` with some of those. It may start and end in the middle of a group.
    pub(super) fn take_groups(&mut self, words: &mut [u64], columns: &mut [u8]) -> Option<()> {
        let (n, images) = (self.n(), self.plan.images);
        let size = (n * images.count()).max(1);
        let columns = self.pay_owed(columns)?;
        let (whole, rest) = columns.split_at_mut_checked(columns.len() - columns.len() % size)?;
        if let Some(last) = whole.len().checked_sub(size) {
            self.engine.take_groups(words, images, whole)?;
            self.note_taken(whole.len() / size, whole.get(last..last + n)?);
        }
        if let Some(solution) = rest.get_mut(..n) {
            self.engine.take(words, solution)?;
            self.note_taken(1, solution);
            self.owed = images.count() as u8;
            self.pay_owed(rest)?;
        }
        Some(())
    }

    /// Gives what fits of the latest solution's group, and returns the room that is left.
    fn pay_owed<'a>(&mut self, mut columns: &'a mut [u8]) -> Option<&'a mut [u8]> {
        let n = self.n();
        while self.owed > 0
            && let Some(board) = columns.split_off_mut(..n)
        {
            let symmetry =
                self.plan.images.symmetries().iter().nth_back(usize::from(self.owed) - 1)?;
            symmetry.apply(self.part.floor().get(..n)?, board);
            self.owed -= 1;
        }
        Some(columns)
    }
}
