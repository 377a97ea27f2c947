package dev.skep.exec.function.time;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.declare.FunctionSettings;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.SessionZone;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** The time at which the statement started, which is fixed when a call is bound. */
public final class CurrentTime {
  private CurrentTime() {}

  @Scalar(
      name = "current_date",
      doc = "The day on which the statement started.",
      example = "current_date > DATE '2024-01-01' = true")
  @Typed("started")
  public static LocalDate date(CallSite site, SessionZone zone) {
    return timestamp(site, zone).toLocalDate();
  }

  @Scalar(
      name = "current_timestamp",
      doc = "The time at which the statement started.",
      example = "to_date(current_timestamp) = current_date = true")
  @Typed("started")
  public static LocalDateTime timestamp(CallSite site, SessionZone zone) {
    return LocalDateTime.ofInstant(start(site), zone.id());
  }

  static Instant start(CallSite site) {
    return site.detail(Instant.class);
  }

  static Signature started(Signature call) {
    return call.with(FunctionSettings.now(call.settings()));
  }
}
