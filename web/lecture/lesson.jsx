// The words of a lesson, and the way to the next.
import { IconButton } from "../panels/parts/controls.jsx";
import { openExample } from "../state/actions.js";
import { question } from "../state/questions.js";
import { setView, viewSetting } from "../state/state.js";

const name = viewSetting("lesson");
const lesson = question("lecture.lesson", () => name.value && { name: name.value });

export default function Lesson() {
  const { title, text, position, previous, next } = lesson.value ?? {};
  if (!title) return null;
  return (
    <section id="lesson" aria-label="Lesson">
      <div class="row">
        <span class="note grow">{position}</span>
        <IconButton
          icon="back"
          label="Previous lesson"
          disabled={!previous}
          onClick={() => openExample(previous.link, previous.title)}
        />
        <IconButton
          icon="forward"
          label="Next lesson"
          disabled={!next}
          onClick={() => openExample(next.link, next.title)}
        />
        <IconButton icon="close" label="Close the lesson" onClick={() => setView({ lesson: undefined })} />
      </div>
      <h2>{title}</h2>
      <p>{text}</p>
    </section>
  );
}
