package dev.skep.exec.function.general;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.permission.Permission;
import dev.skep.exec.permission.Permissions;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;

/** Looks strings up in a file. */
public final class FileLookup {
  private FileLookup() {}

  /** The lines, read when the call is bound, so that tasks on other machines have them too. */
  record Lines(Set<Text> all) implements Serializable {}

  @Scalar(
      name = "in_file",
      doc = "Whether a is a whole line of the local file b.",
      example = "in_file('<project>', 'pom.xml') = false")
  @Typed("withLines")
  public static boolean inFile(CallSite site, Text line, Text unusedFile) {
    return site.detail(Lines.class).all.contains(line);
  }

  static Signature withLines(Signature call) {
    Permissions.of(call.settings()).require(Permission.PATHS, "read a local file with in_file");
    if (call.arguments().get(1).type() == PrimitiveType.VOID) {
      return call;
    }
    String file = call.constantString(1);
    try {
      String content = Files.readString(Path.of(file)).replaceFirst("^\uFEFF", "");
      return call.with(new Lines(content.lines().map(Text::of).collect(Collectors.toSet())));
    } catch (IOException e) {
      throw ErrorCode.UNREADABLE_FILE.raise(file, e).causedBy(e);
    }
  }
}
