"""Where answers come from: the store, then a live model."""

from contextlib import suppress
from dataclasses import replace

from suite_static.judging.agent_model import AgentModel
from suite_static.judging.spending import CostMeter
from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.replies import Answer
from suite_static.judging.verdicts.store import StoredReply, VerdictStore, new_reply
from suite_static.providers.client import Client
from suite_static.providers.errors import FatalError, UnreadableReply
from suite_static.providers.interface import Reply, Request, Usage
from suite_static.providers.verdicts import ask_until_readable


class AnswerSource:
    """Answers from the store alone, and lists the questions that it could not answer."""

    def __init__(self, store: VerdictStore, meter: CostMeter) -> None:
        self.store = store
        self.meter = meter
        self.model = meter.model
        self.unanswered: list[Question] = []
        self.notices: list[str] = []
        self.withholds_steering = isinstance(self.model, AgentModel)
        """An agent has tools, so it must not read text that is addressed to it."""

    def may_hold_former(self, question: Question) -> bool:
        return self.store.may_hold_former(question, self.model)

    async def answers(self, question: Question) -> list[Answer]:
        """Return the answers to a question: usually one, and none if it is still to be asked."""
        if answer := self._recall(question):
            return [answer]
        self.unanswered.append(question)
        return []

    def _recall(self, question: Question) -> Answer | None:
        if stored := self.store.get(question, self.model):
            with suppress(UnreadableReply):
                answer = question.read(stored.text)
                self.meter.record_reuse(stored)
                return replace(answer, suspicions=stored.suspicions, change=stored.change)
        return None

    def _stored(self, question: Question, reply: Reply) -> StoredReply:
        return new_reply(question, self.model, reply.text, reply.usage or Usage())

    def _keep(self, question: Question, stored: StoredReply) -> None:
        try:
            self.store.put(question, self.model, stored)
        except OSError as error:
            self._notice(f"verdicts could not be stored ({error.strerror}): check --cache-dir")

    def _notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)


class LiveSource(AnswerSource):
    """Asks the model whatever the store does not know."""

    def __init__(self, store: VerdictStore, meter: CostMeter, client: Client) -> None:
        super().__init__(store, meter)
        self.client = client

    async def answers(self, question: Question) -> list[Answer]:
        if answer := self._recall(question):
            return [answer]
        replies: list[Reply] = []

        async def ask(request: Request) -> Reply:
            replies.append(await self.client.ask(request))
            return replies[-1]

        try:
            answer = await ask_until_readable(ask, question.request, question.read)
        except FatalError as error:
            self._notice(f"stopped: {error}")
            raise
        self._keep(question, self._stored(question, replies[-1]))
        return [replace(answer, suspicions=question.prompt.suspicions)]
