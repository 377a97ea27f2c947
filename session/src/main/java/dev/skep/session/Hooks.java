package dev.skep.session;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.hooks.Analysis;
import dev.skep.hooks.Execution;
import dev.skep.hooks.Execution.Stage;
import dev.skep.hooks.ExecutionHook;
import dev.skep.hooks.HookSettings;
import dev.skep.hooks.SemanticAnalyzerHook;
import dev.skep.hooks.StatementContext;
import dev.skep.semantic.ast.AstNode;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The hooks of one statement. All are made at its start, so a wrong name stops it in time. */
final class Hooks {
  private static final String HIVE_PACKAGE = "org.apache.hadoop.hive.ql.hooks.";

  private final StatementContext context;
  private final Warnings warnings;
  private final List<SemanticAnalyzerHook> analyzers;
  private final Map<Stage, List<ExecutionHook>> watchers;

  Hooks(StatementContext context, Warnings warnings) {
    this.context = context;
    this.warnings = warnings;
    this.analyzers = create(HookSettings.SEMANTIC_ANALYZER, SemanticAnalyzerHook.class);
    this.watchers =
        Map.of(
            Stage.STARTING, create(HookSettings.PRE, ExecutionHook.class),
            Stage.SUCCEEDED, create(HookSettings.POST, ExecutionHook.class),
            Stage.FAILED, create(HookSettings.FAILURE, ExecutionHook.class));
  }

  /** Whether a hook may rewrite or forbid a statement before it runs. */
  static boolean canVeto(Settings settings) {
    return Stream.of(HookSettings.SEMANTIC_ANALYZER, HookSettings.PRE)
        .flatMap(setting -> settings.get(setting).stream())
        .anyMatch(name -> !name.startsWith(HIVE_PACKAGE));
  }

  AstNode preAnalyze(AstNode statement) {
    AstNode tree = statement;
    for (SemanticAnalyzerHook hook : analyzers) {
      try {
        tree = Objects.requireNonNull(hook.preAnalyze(context, tree), "it returned no tree");
      } catch (Exception | LinkageError e) {
        throw veto(hook, e);
      }
    }
    return tree;
  }

  void postAnalyze(Analysis analysis) {
    for (SemanticAnalyzerHook hook : analyzers) {
      try {
        hook.postAnalyze(context, analysis);
      } catch (Exception | LinkageError e) {
        throw veto(hook, e);
      }
    }
  }

  void run(Execution execution) {
    for (ExecutionHook hook : watchers.getOrDefault(execution.stage(), List.of())) {
      try {
        hook.run(context, execution);
      } catch (Exception | LinkageError e) {
        if (execution.stage() == Stage.STARTING) {
          throw veto(hook, e);
        }
        LoggerFactory.getLogger(Hooks.class).warn("a hook failed", e);
        warnings.merge(
            new Warning("the hook " + hook.getClass().getName() + " failed", 1, reason(e)));
      }
    }
  }

  private <T> List<T> create(Setting<List<String>> setting, Class<T> type) {
    List<T> hooks = new ArrayList<>();
    for (String name : context.settings().get(setting)) {
      if (name.startsWith(HIVE_PACKAGE)) {
        warnings.merge(new Warning("Hive's own hooks do not run in Skep", 1, name));
        continue;
      }
      try {
        Class<?> found = Class.forName(name, true, Thread.currentThread().getContextClassLoader());
        if (!type.isAssignableFrom(found)) {
          throw ErrorCode.INVALID_SETTING.raise(
              name, setting.key(), "it does not implement " + type.getName());
        }
        hooks.add(found.asSubclass(type).getConstructor().newInstance());
      } catch (ClassNotFoundException e) {
        throw ErrorCode.INVALID_SETTING
            .raise(name, setting.key(), "no such class; give its jar to --auxpath or ADD JAR")
            .causedBy(e);
      } catch (ReflectiveOperationException | LinkageError e) {
        Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
        throw ErrorCode.INVALID_SETTING
            .raise(name, setting.key(), "it cannot be created: " + cause)
            .causedBy(e);
      }
    }
    return hooks;
  }

  private static SkepException veto(Object hook, Throwable cause) {
    String name = hook.getClass().getSimpleName();
    return ErrorCode.HOOK_VETO.raise(name, reason(cause)).causedBy(cause);
  }

  private static String reason(Throwable cause) {
    String message = cause.getMessage();
    return message == null || cause instanceof Error ? cause.toString() : message;
  }
}
