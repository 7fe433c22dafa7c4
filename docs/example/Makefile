CXX = arc-c++
CPPFLAGS = -Iinclude -MMD -MP
CXXFLAGS = -std=c++17 -Wall -Wextra
LDLIBS = -pthread

objects = $(patsubst %.cpp,%.o,$(wildcard src/*.cpp))

outliner: $(objects)
	$(CXX) $(LDFLAGS) $^ $(LDLIBS) -o $@

-include $(objects:.o=.d)
