#include "app/editor/notices.h"

namespace mirrorbox {

void Notices::post(Notice notice) {
    constexpr size_t most = 4;
    std::erase_if(list_,
                  [&](const Notice& old) { return old.text == notice.text || !(old.failure || notice.failure); });
    if (list_.size() == most) dismiss(0);
    list_.push_back(std::move(notice));
}

void Notices::resolve(const std::string& subject) {
    std::erase_if(list_, [&](const Notice& old) { return old.failure && old.text.find(subject) != std::string::npos; });
}

bool Notices::expire() {
    return std::erase_if(list_, [](const Notice& notice) {
               const float readingSeconds = 3 + static_cast<float>(notice.text.size()) / 25;
               return !notice.failure && secondsSince(notice.posted) > readingSeconds;
           }) > 0;
}

}  // namespace mirrorbox
