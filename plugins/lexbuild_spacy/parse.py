"""Move the words of a parse about."""

from lexbuild.tokens import Sentence


class Parse:
    """A parse being rewritten, whose lists of children are kept in step with its heads."""

    def __init__(self, sentence: Sentence) -> None:
        self.tokens = sentence
        # The extra list, at index ROOT, holds the root.
        self.children: list[list[int]] = [[] for _ in range(len(sentence) + 1)]
        for index, token in enumerate(sentence):
            self.children[token.head].append(index)

    def child(self, head: int, *relations: str) -> int | None:
        for index in self.children[head]:
            if self.tokens[index].relation in relations:
                return index
        return None

    def attach(self, index: int, head: int, relation: str) -> None:
        token = self.tokens[index]
        self.children[token.head].remove(index)
        self.children[head].append(index)
        token.head, token.relation = head, relation

    def promote(self, index: int, relation: str, old_head_relation: str) -> None:
        """Put a token in its head's place, above that head and its other children."""
        old = self.tokens[index].head
        self.attach(index, self.tokens[old].head, relation)
        for other in self.children[old].copy():
            self.attach(other, index, self.tokens[other].relation)
        self.attach(old, index, old_head_relation)
