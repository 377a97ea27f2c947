package dev.skep.semantic.plan;

import dev.skep.exec.format.StorageFormat;
import dev.skep.semantic.expression.Column;
import java.util.List;

/**
 * Pipes rows through a user's command.
 *
 * @param arguments the input columns that the command reads, in {@code inputFormat}
 * @param outputFormat how the command writes {@code output}
 */
public record Transform(
    String command,
    List<Column> arguments,
    StorageFormat inputFormat,
    List<Column> output,
    StorageFormat outputFormat,
    Operator input)
    implements UnaryNode {
  @Override
  public Transform withInput(Operator input) {
    return new Transform(command, arguments, inputFormat, output, outputFormat, input);
  }

  @Override
  public String describe() {
    return "Transform " + arguments + " using '" + command + "' as " + output;
  }
}
