"""Proofs about rules. Z3 is loaded only when one of these is called."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from threetwofive.api.arguments import Progress, path_from, progress_from
from threetwofive.common.errors import InputError, note
from threetwofive.common.files import FilePath
from threetwofive.common.messages import Argument, Message
from threetwofive.common.safe_files import (
    check_folder,
    check_outputs,
    check_writable,
    made_folder,
    write_text,
)
from threetwofive.formats.records import Record
from threetwofive.formats.rulesets import RulesLike, load_rules
from threetwofive.spec.options import DEFAULT_RULESET
from threetwofive.spec.pack_checks import pack_faults, refuse_impossible
from threetwofive.spec.rules import Rules
from threetwofive.spec.trumps import nameable_trumps

if TYPE_CHECKING:
    from threetwofive.solvers.checker.conflict_map import ConflictMap
    from threetwofive.solvers.checker.differences import Differences
    from threetwofive.solvers.checker.report import Report


def flat(rulesets: Sequence[RulesLike | Sequence[RulesLike]]) -> list[RulesLike]:
    """Rulesets given one by one, or in a list."""
    lists = (each if isinstance(each, list | tuple) else [each] for each in rulesets)
    return [cast(RulesLike, ruleset) for each in lists for ruleset in each]


def check(
    *rulesets: RulesLike | Sequence[RulesLike],
    rules: RulesLike | None = None,
    merge: bool = False,
    tables: bool = False,
    smtlib: FilePath | None = None,
    witness: FilePath | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> "Report":
    """Prove the checks of one ruleset, or with `merge` of several as one.

    `tables` adds a proof that the compiled search's tables follow the clauses.
    `smtlib` is a folder to write each query to, for another solver to confirm. `witness` is a
    file for the record of a match that leads to the first fault.

    >>> report = check("wikipedia", "kitty", merge=True)
    >>> report.sound, report.conflicts[0].rules
    (False, ('no-trump=true', 'high-sevens=SH'))
    """
    from threetwofive.solvers.checker.report import report_on, report_on_merge, with_table_proof
    from threetwofive.solvers.given_tables import as_given

    smtlib, witness = path_from("smtlib", smtlib), path_from("witness", witness)
    named = [*flat(rulesets), *([] if rules is None else [rules])] or [DEFAULT_RULESET]
    if len(named) > 1 and not merge:
        raise InputError(
            Message(
                "Check one ruleset at a time, or several as one with ", Argument("merge", True), "."
            )
        )
    loaded = [load_rules(ruleset) for ruleset in named]
    check_outputs(force, witness=witness)
    if smtlib is not None:
        check_folder(smtlib)
    progress = progress_from(progress)
    report = report_on_merge(loaded, progress) if merge else report_on(loaded[0], progress)
    if tables and not pack_faults(report.rules):  # An impossible pack has no tables.
        report = with_table_proof(
            report, {t: as_given(report.rules, t) for t in nameable_trumps(report.rules)}
        )
    if smtlib is not None:
        _write_queries(report.rules, smtlib, force)
    if witness is not None:
        why = "these rules allow no deal" if pack_faults(report.rules) else "no match shows a fault"
        _save_witness(report.witness(), witness, force, why)
    return report


def _save_witness(record: Record | None, path: FilePath, force: bool, why_not: str) -> None:
    if record:
        record.save(path, force)
    else:
        note(f"{path} is not written: {why_not}.")


def _write_queries(rules: Rules, folder: Path, force: bool) -> None:
    from threetwofive.solvers.checker.queries import proving
    from threetwofive.solvers.checker.verdicts import smtlib_queries

    with proving():
        queries = dict(smtlib_queries(rules))
    made_folder(folder)
    for name in queries:
        check_writable(folder / name, force)
    for name, text in queries.items():
        write_text(folder / name, text, force)


def differ(
    first: RulesLike, second: RulesLike, *, witness: FilePath | None = None, force: bool = False
) -> "Differences":
    """The smallest situation that each clause judges differently, or a proof that there is none.

    `witness` is a file for the record of a match under the first rules, up to the disputed move.

    >>> [found.clause for found in differ("pagat", "cardzmania").differences]
    ['batches']
    """
    from threetwofive.solvers.checker.differences import differences_between

    witness = path_from("witness", witness)
    check_outputs(force, witness=witness)
    found = differences_between(*(refuse_impossible(load_rules(r)) for r in (first, second)))
    if witness is not None:
        _save_witness(found.witness(), witness, force, "no match shows a difference")
    return found


def conflicts(
    *,
    svg: FilePath | None = None,
    html: FilePath | None = None,
    graphml: FilePath | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> "ConflictMap":
    """The map of all conflicts among the options. Its `graph` is a networkx graph."""
    from threetwofive.display.conflict_map import conflicts_html, conflicts_svg
    from threetwofive.display.graphs import write_graphml
    from threetwofive.solvers.checker.conflict_map import conflict_map

    svg, graphml = path_from("svg", svg), path_from("graphml", graphml)
    html = path_from("html", html)
    check_outputs(force, svg=svg, html=html, graphml=graphml)
    found = conflict_map(progress_from(progress))
    if svg:
        write_text(svg, conflicts_svg(found), force)
    if html:
        write_text(html, conflicts_html(found), force)
    if graphml:
        write_graphml(found.graph, graphml, force)
    return found
