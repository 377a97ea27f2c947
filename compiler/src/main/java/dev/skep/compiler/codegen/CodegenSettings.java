package dev.skep.compiler.codegen;

import dev.skep.exec.setting.Setting;

/** Settings of code generation. */
public final class CodegenSettings {
  public static final Setting<Boolean> FUSED =
      Setting.flag(
          "skep.codegen.fused",
          true,
          "Fuses the operators of a pipeline into one loop; when off, each operator and expression gets methods of its own.");

  public static final Setting<Boolean> FALLBACK =
      Setting.flag(
          "skep.codegen.fallback",
          true,
          "Falls back to unfused code, with a warning, if fused code does not compile; when off, that is an error.");

  private CodegenSettings() {}
}
