package dev.skep.session.resume;

import java.util.List;
import java.util.Optional;

/**
 * What a failed script has left behind.
 *
 * @param committed the statements whose changes last
 * @param inPart a statement that failed while it committed, or a command that failed
 * @param recorded whether a later run can go on from here
 */
record Account(List<String> committed, Optional<String> inPart, boolean recorded) {
  String text() {
    StringBuilder text = new StringBuilder();
    text.append(
        switch (committed.size()) {
          case 0 -> "No statement has committed.";
          case 1 -> "1 statement has committed:";
          default -> committed.size() + " statements have committed:";
        });
    committed.forEach(label -> text.append("\n  ").append(label));
    inPart.ifPresent(
        label ->
            text.append("\nThis one may have taken effect, or a part of it:\n  ").append(label));
    if (recorded && !committed.isEmpty()) {
      text.append("\nRun the script again with --resume to go on after that.");
    }
    return text.toString();
  }
}
