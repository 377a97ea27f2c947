package dev.skep.exec.operator;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.scan.RowStreams;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * A script's process. Other threads do all that can block on its three pipes, and queue what is to
 * happen next for the task's own thread, which alone runs the steps downstream.
 */
final class RunningScript implements AutoCloseable {
  private static final int CHUNK_BYTES = 1 << 16;
  private static final int ERROR_TAIL_CHARS = 2000;
  private static final int POLL_MILLIS = 100;

  /** Blocks on a pipe, and gives what the task's thread does afterwards. */
  private interface PipeWork {
    Runnable run() throws IOException, InterruptedException;
  }

  private final TransformStep step;
  private final TaskContext context;
  private final BatchSink downstream;
  private final Process process;
  private final OutputStream input = new BufferedOutputStream(new ScriptInput(), CHUNK_BYTES);
  private final BatchSink encoder;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "skep-script");
            thread.setDaemon(true);
            return thread;
          });
  private final BlockingQueue<Runnable> events = new ArrayBlockingQueue<>(4);
  private boolean writing;
  private boolean inputRefused;
  private boolean outputEnded;
  private boolean exited;
  private String errorTail = "";

  RunningScript(TransformStep step, TaskContext context, BatchSink downstream) {
    this.step = step;
    this.context = context;
    this.downstream = downstream;
    List<Field> fields =
        IntStream.range(0, step.inputTypes().size())
            .mapToObj(i -> new Field("_col" + i, step.inputTypes().get(i)))
            .toList();
    this.encoder = RowStreams.writer(input, step.inputFormat(), fields, context);
    this.process = ScriptLauncher.start(step.command(), context);
    inBackground(this::readOutput);
    inBackground(this::readErrors);
  }

  void feed(Batch batch) {
    if (!inputRefused) {
      encoder.accept(batch);
    }
  }

  /** Ends the input, passes on the rest of the output and checks how the script ended. */
  void finish() {
    encoder.finish();
    try {
      input.close();
    } catch (IOException e) {
      throw failure(e.toString()).causedBy(e);
    }
    if (await(() -> outputEnded && exited && !writing)) {
      if (process.exitValue() != 0) {
        throw failure("it exited with code " + process.exitValue());
      } else if (inputRefused && !context.settings().get(ScriptSettings.PARTIAL_CONSUMPTION)) {
        throw failure(
            "it did not read all its input; if that is meant, set "
                + ScriptSettings.PARTIAL_CONSUMPTION.key()
                + "=true");
      }
    }
    close();
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    // Process.destroy would also close the pipes, and wait for a thread that is blocked on one.
    process.toHandle().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    threads.shutdownNow();
  }

  private SkepException failure(String reason) {
    return ErrorCode.SCRIPT_FAILED.raise(
        step.command(), errorTail.isEmpty() ? reason : reason + "; it said:\n" + errorTail);
  }

  /** Handles events until a condition holds, or returns false once no more rows are wanted. */
  private boolean await(BooleanSupplier condition) {
    while (downstream.wantsMore()) {
      if (condition.getAsBoolean()) {
        return true;
      }
      context.checkCancelled();
      try {
        Runnable event = events.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (event != null) {
          event.run();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw ErrorCode.CANCELLED.raise().causedBy(e);
      }
    }
    return false;
  }

  private void inBackground(PipeWork work) {
    threads.execute(
        () -> {
          try {
            post(work.run());
          } catch (IOException | InterruptedException | RuntimeException | Error e) {
            post(
                () -> {
                  throw e instanceof SkepException known
                      ? known
                      : failure(e.toString()).causedBy(e);
                });
          }
        });
  }

  private void post(Runnable event) {
    try {
      events.put(event);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Runnable readOutput() throws IOException {
    try (InputStream output = process.getInputStream();
        TaskContext reader =
            new TaskContext(context.environment(), context.taskIndex(), context.attemptName())) {
      RowStreams.read(
          output,
          "the output of '" + step.command() + "'",
          step.outputFormat(),
          step.output(),
          reader,
          new ConsumingSink(
              batch -> {
                Batch copy = batch.copy();
                post(() -> downstream.accept(copy));
              }));
      return () -> {
        reader.warnings().list().forEach(context.warnings()::merge);
        outputEnded = true;
      };
    }
  }

  private Runnable readErrors() throws IOException, InterruptedException {
    StringBuilder tail = new StringBuilder();
    try (Reader errors = process.errorReader(StandardCharsets.UTF_8)) {
      char[] chunk = new char[ERROR_TAIL_CHARS];
      for (int count = errors.read(chunk); count >= 0; count = errors.read(chunk)) {
        tail.append(chunk, 0, count).delete(0, Math.max(0, tail.length() - ERROR_TAIL_CHARS));
      }
    }
    process.waitFor();
    return () -> {
      errorTail = tail.toString().strip();
      exited = true;
    };
  }

  /** The script's standard input. One chunk is under way at a time. */
  private final class ScriptInput extends OutputStream {
    private boolean closed;

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      send(Arrays.copyOfRange(bytes, start, start + length));
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        send(Bytes.NONE);
      }
    }

    private void send(byte[] chunk) {
      if (await(() -> !writing) && !inputRefused) {
        boolean last = closed;
        writing = true;
        inBackground(
            () -> {
              boolean taken = deliver(chunk, last);
              return () -> {
                writing = false;
                inputRefused = !taken;
              };
            });
      }
    }

    /** False if the script has closed its end of the pipe. */
    private boolean deliver(byte[] chunk, boolean last) {
      OutputStream pipe = process.getOutputStream();
      try {
        pipe.write(chunk);
        if (last) {
          pipe.close();
        } else {
          pipe.flush();
        }
        return true;
      } catch (IOException e) {
        return chunk.length == 0;
      }
    }
  }
}
