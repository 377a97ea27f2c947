package dev.skep.exec.function.general;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.declare.FunctionSettings;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.setting.CoreSettings;
import org.jspecify.annotations.Nullable;

/** What is known of the session and of types when a call is bound. */
public final class Introspection {
  private Introspection() {}

  @Scalar(
      name = {"current_database", "current_schema"},
      doc = "The database that USE chose.",
      example = "current_database() = default")
  @Typed("inDatabase")
  public static String database(CallSite site) {
    return site.detail(String.class);
  }

  @Scalar(
      name = "current_catalog",
      doc = "The catalog's name, which is always hive.",
      example = "current_catalog() = hive")
  public static String catalog() {
    return "hive";
  }

  @Scalar(
      name = {"current_user", "logged_in_user"},
      doc = "The user who runs the session.",
      example = "length(current_user()) > 0 = true")
  @Typed("asUser")
  public static String user(CallSite site) {
    return site.detail(String.class);
  }

  @Scalar(
      name = {"version", "buildversion"},
      doc = "The version of Hive whose answers Skep gives, and the engine's name.",
      example = "version() = 4.0.1 Skep")
  public static String version() {
    return "4.0.1 Skep";
  }

  @Scalar(
      name = "typeof",
      doc = "The name of a's type.",
      example = "typeof(1.50 * 2) = decimal(4,1)")
  public static String typeOf(CallSite site, @Nullable Object unused) {
    return site.function().argumentTypes().get(0).toString();
  }

  static Signature inDatabase(Signature call) {
    return call.with(FunctionSettings.database(call.settings()));
  }

  static Signature asUser(Signature call) {
    return call.with(CoreSettings.user(call.settings()));
  }
}
