package dev.skep.server;

import dev.skep.exec.setting.Settings;
import dev.skep.session.Engine;
import dev.skep.session.Service;
import java.util.function.Consumer;

/** How the command line finds the server. */
public final class ThriftService implements Service {
  @Override
  public Running start(Engine engine, Settings settings, Consumer<String> notes) {
    return Server.start(engine, settings, notes);
  }
}
