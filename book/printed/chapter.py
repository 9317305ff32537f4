"""A page with the book's own blocks as Typst markup. Answers are kept for the back of the book."""

from collections.abc import Collection
from string import ascii_lowercase

from bs4 import Tag

from autograde.pdf.literals import literal
from book.article import Article, part
from book.printed.frames import Frame, explorer_frames, tour_frames
from book.printed.prose import Prose
from book.printed.stills import still
from book.printed.svg import image

PAGE_WIDTH, ROW_HEIGHT, SCENE = 680, 225, (270, 215)  # in pixels


class Chapter(Prose):
    def __init__(self, page: Article, labels: Collection[str]) -> None:
        super().__init__(page, labels)
        self.answers: list[str] = []
        self._quizzes = 0
        number = page.root.select_one("h1 .section-number")
        self.number = number.extract().get_text().strip(". ") if number else ""
        self.title = self.inside(part(page.root, "h1"))
        self.body = self.inside(page.root)

    def element(self, node: Tag) -> str:
        match node.get_attribute_list("class"):
            case ["block", "objectives" | "recap" | "exercise-card" as kind]:
                return f"#{kind}({self._label(node)})[{self.inside(node)}]"
            case ["block", "explorer"]:
                return self._explorer(node)
            case ["heading"] if node.name == "p":
                return f"#subject[{self.inside(node)}]"
            case ["fold", "derivation" | "interview" | "fold" as kind]:
                title = part(node, "summary")
                for label in title.select(".label"):
                    label.extract()
                return f"#{kind}[{self.inside(title)}][{self.inside(node)}]"
            case ["quiz"]:
                return self._quiz(node)
            case ["problem"]:
                return self._problem(node)
            case ["exercise-list"]:
                return f"#exercise-list({self.each(node.select('.heading, .aside'))})"
        return super().element(node)

    def _label(self, node: Tag) -> str:
        """A block's name and the note beside it, as two arguments."""
        label = part(node, "p.label")
        aside = self.inside(part(label, ".aside")) if label.select(".aside") else ""
        return f"[{self.inside(label)}],[{aside}]"

    def _answer(self, title: str, answer: str) -> str:
        """Sends an answer to the back, and returns the key that joins it to its question."""
        key = literal(f"{self.page.name}/{len(self.answers)}")
        self.answers.append(f"#answer({key})[{title}][{answer}]")
        return key

    def _quiz(self, node: Tag) -> str:
        self._quizzes += 1
        name = _said(f"Question {self.number}.{self._quizzes}")
        options = node.select(".option")
        offered = self.each(part(option, "summary") for option in options)
        right = options.index(node.select(".option.right")[0])
        for option in options:
            part(option, "strong")  # the verdict, which the right option's letter replaces
        reasons = f"#reasons({right},{self.each(options)})"
        key = self._answer(f"{name}{_said(f': ({ascii_lowercase[right]})')}", reasons)
        return f"#quiz({key},[{name}],[{self.inside(part(node, '.question'))}],{offered})"

    def _problem(self, node: Tag) -> str:
        name, about = (self.inside(each) for each in part(node, "p.label").select("span"))
        title, key = self.inside(part(node, "p.heading")), "none"
        if node.select(".worked-solution"):
            solution = part(node, ".worked-solution")
            part(solution, "summary")
            key = self._answer(f"{name}{_said(': ')}{title}", self.inside(solution))
        return f"#problem({key},[{name}],[{about}],[{title}])[{self.inside(node)}]"

    def _explorer(self, node: Tag) -> str:
        description = self.page.explorer(part(node, ".player"))
        heading = part(node, "p.heading")
        part(heading, ".label")
        title = self.inside(heading)
        if not node.select("details"):
            scenes = (image(still(frame, *SCENE)) for frame in tour_frames(description))
            return f"#tour([{title}],{','.join(scenes)})"
        answer = self.inside(part(part(node, "details"), "p"))
        key = self._answer(f"{_said('Explore: ')}{title}", answer)
        frames = explorer_frames(description)
        columns = len(frames) if len(frames[0].panels) == 1 else 1
        shown = ",".join(_captioned(frame, PAGE_WIDTH // columns) for frame in frames)
        return f"#explorer({key},[{title}],[{self.inside(node)}],{columns},{shown})"


def _said(text: str) -> str:
    return f"#{literal(text)}"


def _captioned(frame: Frame, width: int) -> str:
    picture = image(still(frame, width, ROW_HEIGHT))
    return f"({picture},{literal(frame.setting)},{literal(frame.caption)})"
