"""Small made-up libraries with known people."""

from bibsight import Authorship, Paper

_WORDS = {
    "ice": ["glacier", "moraine", "firn", "crevasse", "meltwater", "permafrost", "tundra"],
    "bees": ["pollen", "hive", "nectar", "foraging", "queen", "swarm", "apiary"],
    "图书馆": ["阅读推广", "馆藏建设", "读者服务", "学科馆员", "参考咨询", "古籍保护", "数字资源"],
    "水稻": ["杂交育种", "稻瘟病", "灌溉制度", "氮肥效率", "产量构成", "秧苗素质", "抗旱基因"],
}


def paper(name, authors, *, topic="ice", at="", year=2020, **fields):
    """`authors` are names parted by semicolons, or a list of names and authorships."""
    number, words = sum(map(ord, name)), _WORDS[topic]
    keywords = tuple(words[(number + step) % len(words)] for step in (0, 1, 3))
    listed = authors.split(";") if isinstance(authors, str) else authors
    byline = [
        a if isinstance(a, Authorship) else Authorship(a.strip(), (at,) if at else ())
        for a in listed
    ]
    return Paper(
        id=name,
        title=f"{' '.join(keywords)} {name}",
        keywords=keywords,
        journal=f"Journal of {topic}",
        year=year,
        doi=f"10.5555/{name}",
        authors=tuple(byline),
        **fields,
    )


def series(prefix, size, authors, **fields):
    return [paper(f"{prefix}{n}", authors, year=2015 + n, **fields) for n in range(size)]


def two_wang_weis():
    """`ice0` to `ice4` are by one Wang Wei, and `bee0` to `bee2` by another."""
    return [
        *series("ice", 5, "Wang, Wei; Okafor, Ngozi; Lindqvist, Maja", at="Polar Univ, Dept Geol"),
        *series(
            "bee",
            3,
            "Wang, Wei; Marchetti, Ugo; Tamm, Kaia",
            topic="bees",
            at="Meadow Univ, Dept Zool",
        ),
    ]


def people_of(library, position=1):
    """By input id, the person of the author at a position."""
    names = {paper.id: paper.source_ids[0] for paper in library.papers}
    return {
        names[a.paper]: a.person for a in library.authors.authorships() if a.position == position
    }


def groups(people):
    """The input ids that each person has, as sorted lists."""
    return sorted(
        sorted(n for n in people if people[n] == person) for person in set(people.values())
    )
