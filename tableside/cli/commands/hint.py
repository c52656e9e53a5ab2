from argparse import Namespace

from tableside.cli.output import Output, complain
from tableside.store.text_input import numbered_lines
from tableside_engine.coach.positions import advise, parse_position
from tableside_engine.errors import BadInput, shown


def run(args: Namespace) -> int:
    output, status, number = Output(args.json), 0, 0
    for number, text in numbered_lines(args.positions):
        try:
            advice = advise(parse_position(text))
        except BadInput as error:
            status = 2
            if args.json:
                output.answer({"line": number, "error": str(error)}, "")
            complain(f"Line {number}: {error}")
        else:
            steps = "".join(f"\n  {count}. {step.sentence}" for count, step in enumerate(advice.steps, 1))
            output.answer(advice.as_json(), advice.why + steps)
    if not number:
        raise BadInput(
            f"{'The input' if args.positions == '-' else shown(args.positions)} holds no position."
        )
    return status
