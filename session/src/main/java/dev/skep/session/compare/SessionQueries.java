package dev.skep.session.compare;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Values;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.semantic.parser.ParserSettings;
import dev.skep.session.Outcome;
import dev.skep.session.Output;
import dev.skep.session.ResultHeader;
import dev.skep.session.Session;
import dev.skep.session.SessionSettings;
import dev.skep.session.script.ScriptReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a comparison's statements, and passes their rows on as they come.
 *
 * @param listener hears of progress and of each statement that succeeds; a failure is thrown
 */
record SessionQueries(Session session, Output listener) {
  SessionQueries {
    // Names and partition values stay text, whatever an -i file has set.
    session.set(SessionSettings.SUBSTITUTE.key(), "false");
    session.set(SessionSettings.IGNORE_ERRORS.key(), "false");
    session.set(ParserSettings.QUOTED_IDENTIFIERS.key(), "column");
  }

  /** Gives the columns of the result. The rows can be kept. */
  List<Field> run(String sql, Consumer<List<@Nullable Object>> rows) {
    List<Field> columns = new ArrayList<>();
    Output output =
        new Output() {
          @Override
          public BatchSink rows(ResultHeader header) {
            columns.addAll(header.columns());
            return boxing(rows);
          }

          @Override
          public void submitted(int job, String applicationId, String trackingUrl) {
            listener.submitted(job, applicationId, trackingUrl);
          }

          @Override
          public void finished(Outcome outcome) {
            if (outcome.failure() == null) {
              listener.finished(outcome);
            }
          }
        };
    Optional<SkepException> failure = session.run(ScriptReader.of("compare", sql), output, false);
    if (failure.isPresent()) {
      // The position would show a statement that the user has not written.
      throw failure.get().movedTo(null);
    } else if (session.hasEnded()) {
      throw ErrorCode.CANCELLED.raise();
    }
    return columns;
  }

  private static BatchSink boxing(Consumer<List<@Nullable Object>> rows) {
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
          List<@Nullable Object> values = new ArrayList<>(batch.width());
          for (int column = 0; column < batch.width(); column++) {
            values.add(Values.retain(batch.column(column).get(row)));
          }
          rows.accept(values);
        }
      }

      @Override
      public void finish() {}
    };
  }
}
