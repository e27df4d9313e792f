#pragma once

namespace osgserial::cli {

/// From now on, Ctrl-C and other requests to stop first remove unfinished files and restore the terminal. A closed pipe
/// or a limit on file size fails like any other write, with a message.
void handleSignals();

/// While it lives, the first such request is only noted, so that the files in hand are finished and the work is summed
/// up. It takes effect when this goes. A second one takes effect at once.
class DeferredStop {
public:
    DeferredStop();
    DeferredStop(const DeferredStop&) = delete;
    DeferredStop& operator=(const DeferredStop&) = delete;
    ~DeferredStop();
};

bool isAskedToStop();

/// Turns a terminal's echo off while it lives, or until the program is interrupted.
class EchoOff {
public:
    explicit EchoOff(int terminal);
    EchoOff(const EchoOff&) = delete;
    EchoOff& operator=(const EchoOff&) = delete;
    ~EchoOff();
};

}  // namespace osgserial::cli
