package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.storage.HadoopSettings;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.hadoop.fs.shell.Command;
import org.apache.hadoop.fs.shell.CommandFactory;
import org.apache.hadoop.fs.shell.FsCommand;

/**
 * The {@code dfs} command. It runs the commands of Hadoop's file system shell without the shell
 * itself, which prints to the JVM's own streams.
 */
final class FileSystemCommand {
  private FileSystemCommand() {}

  static void run(List<String> arguments, OutputStream rows, StatementState state) {
    CommandFactory factory = new CommandFactory(HadoopSettings.configuration(state.settings));
    FsCommand.registerCommands(factory);
    factory.addClass(FileEndCommand.Head.class, "-head");
    factory.addClass(FileEndCommand.Tail.class, "-tail");
    PrintStream out = new PrintStream(rows, false, StandardCharsets.UTF_8);
    if (arguments.isEmpty()) {
      throw failure("expected a command; dfs -help lists them");
    }
    String name = arguments.get(0);
    List<String> rest = arguments.subList(1, arguments.size());
    if (name.equals("-help") || name.equals("-usage")) {
      describe(factory, rest, name.equals("-help"), out);
      return;
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    Command command = find(factory, name);
    command.out = out;
    command.err = new PrintStream(errors, true, StandardCharsets.UTF_8);
    int status;
    try {
      status = command.run(rest.toArray(String[]::new));
    } catch (IllegalArgumentException e) {
      throw failure(name + ": " + e.getMessage()).causedBy(e);
    }
    List<String> messages = errors.toString(StandardCharsets.UTF_8).lines().toList();
    if (status != 0) {
      throw failure(
          messages.stream()
              .filter(message -> !message.contains("DEPRECATED"))
              .findFirst()
              .orElse("exit code " + status));
    }
    messages.forEach(state.output::note);
  }

  private static void describe(
      CommandFactory factory, List<String> chosen, boolean fully, PrintStream out) {
    List<String> names =
        chosen.isEmpty()
            ? List.of(factory.getNames())
            : chosen.stream().map(name -> "-" + name).toList();
    for (String name : names) {
      Command command = find(factory, name);
      out.print(command.getUsage() + "\n");
      if (fully) {
        out.print(command.getDescription().strip().indent(2));
      }
    }
  }

  private static Command find(CommandFactory factory, String name) {
    Command command = factory.getInstance(name);
    if (command == null) {
      throw failure(name + ": Unknown command");
    }
    return command;
  }

  private static SkepException failure(String reason) {
    return ErrorCode.COMMAND_FAILED.raise("dfs", reason);
  }
}
