"""Models' replies, as the APIs return them and as models wrap them."""

import pytest

from tests.read.studies import given, read, refusal

GOLD = "id,text,label\nq1,It may rain.,yes\nq2,It rains.,no\n"


def replies(lines, attempt=read, gold=GOLD):
    outcome = attempt({"g.csv": gold, "m.jsonl": lines}, gold="g.csv", predictions=("m.jsonl",))
    return given(outcome)["m"] if attempt is read else outcome


@pytest.mark.parametrize(
    "reply",
    [
        "<think>\nIt could be no.\n</think>\n\nyes",
        "It could be no.</think>yes",
        '<think>no</think>\n```json\n{"label": "yes"}\n```',
        "**yes**",
        "*Yes.*",
        "__yes__.",
        "Answer: yes",
        "**Answer:** yes",
        "**Answer**: **yes**.",
        "**Final answer: yes**.",
        "## Label:\n\nyes",
        "<answer>\nyes\n</answer>",
        "<reasoning>no</reasoning>\n<answer>yes</answer>",
        "[THINK]no[/THINK]yes",
        "$\\boxed{\\text{yes}}$",
        "{'label': 'yes', 'sure': True}",
        '{"reasoning": "no", "answer": "yes"}',
        '{"explanation": "no", "confidence": 0.9, "stance": "yes"}',
    ],
)
def test_a_wrapping_comes_off(reply):
    assert replies([{"id": "q1", "response": reply}, {"id": "q2", "response": "no"}]) == "yes no"


@pytest.mark.parametrize(
    "reply",
    [
        "<think>yes",
        "<think>yes</think>",
        "<reasoning>yes</reasoning>",
        "Not: yes",
        "<reasoning>a</reasoning><reasoning>yes</reasoning>",
        "\\boxed{yes} or \\boxed{no}",
        "{'label': yes}",
        "Answer: yes or no",
        "I would say so. Answer: yes",
        "**yes** or **no**",
        "<answer>yes</answer><answer>no</answer>",
        '{"first": "yes", "second": "no"}',
    ],
)
def test_a_label_is_not_searched_for(reply):
    assert replies([{"id": "q1", "response": reply}, {"id": "q2", "response": "no"}]) == "! no"


def said(text, **more):
    return {"type": "message", "content": [{"type": "output_text", "text": text}], **more}


CUSTOM_CALL = {"type": "custom", "custom": {"name": "f", "input": "yes"}}


@pytest.mark.parametrize(
    "body",
    [
        {"output": [said("no"), {"type": "function_call", "arguments": '{"label": "yes"}'}]},
        {"output": [{"type": "reasoning"}, {"type": "custom_tool_call", "input": "yes"}]},
        {"output": [said("Let me see.", phase="commentary"), said("yes", phase="final_answer")]},
        {"choices": [{"message": {"content": None, "tool_calls": [CUSTOM_CALL]}}]},
    ],
)
def test_openai_answers(body):
    assert replies([{"custom_id": "q1", "response": {"status_code": 200, "body": body}}]) == "yes ."


def candidate(*parts):
    return {"candidates": [{"content": {"role": "model", "parts": list(parts)}}]}


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ({"response": candidate({"text": "no", "thought": True}, {"text": "yes"})}, "yes"),
        ({"response": candidate({"functionCall": {"name": "f", "args": {"label": "yes"}}})}, "yes"),
        ({"response": {"candidates": [{"finishReason": "SAFETY"}]}}, "!"),
        ({"response": {"promptFeedback": {"blockReason": "OTHER"}}}, "!"),
        ({"error": {"code": 3, "message": "Bad request"}}, "!"),
    ],
)
def test_gemini_answers(line, label):
    other = {"key": "q2", "response": candidate({"text": "no"})}
    assert replies([other, {"key": "q1", **line}]) == f"{label} no"


def vertex(prompt, reply, **request):
    contents = [{"role": "user", "parts": [{"text": prompt}]}]
    line = {"status": "", "processed_time": "", "request": {"contents": contents, **request}}
    return line | {"response": candidate({"text": reply})}


def test_vertex_is_matched_by_a_label_or_the_prompt_and_never_by_position():
    labelled = [vertex("?", "no", labels={"id": "q2"}), vertex("?", "yes", labels={"id": "q1"})]
    prompted = [vertex("It rains.", "no"), vertex("It may rain.", "yes")]
    assert replies(labelled) == replies(prompted) == "yes no"
    assert "in any order" in replies(prompted, refusal, gold="id,label\nq1,yes\nq2,no\n")


@pytest.mark.parametrize("template", ["Classify: {}", "It rains. -> no\n{} ->", "<t>{}</t> Why?"])
def test_an_items_text_is_found_in_the_template_that_all_prompts_share(template):
    lines = [
        vertex(template.format("It rains."), "no"),
        vertex(template.format("It may rain."), "yes"),
    ]
    assert replies(lines) == "yes no"


def test_claudes_replies_on_vertex_are_not_taken_for_failures():
    lines = [
        {"custom_id": key, "response": {"content": [{"type": "text", "text": label}]}}
        for key, label in (("q2", "no"), ("q1", "yes"))
    ]
    assert replies(lines) == "yes no"


def test_a_batchs_requests_are_refused_as_such():
    line = {"custom_id": "q1", "method": "POST", "url": "/v1/responses", "body": {"input": "?"}}
    assert "Give its output file" in replies([line], refusal)
