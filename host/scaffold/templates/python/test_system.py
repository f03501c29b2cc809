"""Run with `python3 -m unittest`. `rolecall system check` tests the rest."""

import unittest

from system import label

from rolecall import Frame, Sentence


class LabelTest(unittest.TestCase):
    def test_agent(self) -> None:
        [frame] = label(Sentence(["Dogs", "bark"], frames=[Frame(1)]))
        self.assertEqual([(a.label, a.start, a.end) for a in frame.arguments], [("A0", 0, 1)])
