/// @file
/// The owner of the web driver. Like web.h, it is included by name.
#ifndef ONREP_WEB_HPP
#define ONREP_WEB_HPP

#include "context.hpp"
#include "web.h"

namespace onrep {

/// Null if it could not be created. It may be destroyed before its world or after it.
class web {
  public:
    web() = default;
    explicit web(onrep_world *world, const onrep_web_desc &settings = desc<onrep_web_desc>())
        : raw_(onrep_web_create(world, &settings, &error_)) {
    }

    operator onrep_web *() const {
        return raw_.get();
    }
    /// Why it could not be created.
    const onrep_error &last_error() const {
        return error_;
    }
    onrep_result receive() const {
        return onrep_web_receive(*this);
    }
    onrep_result send() const {
        return onrep_web_send(*this);
    }
    const onrep_web_info *info() const {
        return onrep_web_get_info(*this);
    }

  private:
    onrep_error error_{};
    detail::owned<onrep_web, onrep_web_destroy> raw_;
};

} // namespace onrep

#endif
